//! Gives the graph a named schema for each body and each set of parameters.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{
    Api, Content, Object, Operation, Parameter, Payload, Trigger,
    describe::{describe, preference},
    names,
};
use crate::{
    model,
    read::json_schema::{
        graph::{Export, FileId, Given, Node, NodeId, Subschemas},
        link::{Address, Linker, dialect::constrains, key_at, references::find},
    },
    source::pointer::{self, steps},
};

/// Adds the operations of an OpenAPI input.
pub fn export(linker: &mut Linker<'_, '_>, file: FileId) {
    let api = describe(&mut linker.documents, file);
    let mut exporter = Exporter { linker, file, uses: count_uses(&api), shared: HashMap::new(), names: HashSet::new() };
    exporter.components(&api);
    for operation in &api.operations {
        let operation = exporter.operation(operation);
        exporter.linker.graph.operations.push((file, operation));
    }
}

/// How many operations use each request body, response and parameter.
fn count_uses(api: &Api) -> HashMap<Address, usize> {
    let mut uses = HashMap::new();
    for operation in &api.operations {
        let payloads = operation.request.iter().chain(operation.responses.iter().map(|(_, response)| response));
        for object in payloads.map(|each| &each.object).chain(operation.parameters.iter().map(|each| &each.object)) {
            *uses.entry(object.place.clone()).or_default() += 1;
        }
    }
    uses
}

/// How a payload is to be known.
#[derive(Clone)]
struct Title {
    /// What the driver calls it.
    entry: String,
    /// The names to propose for its type, best first.
    names: Vec<String>,
    /// It gets a type of these names even if that is only an alias.
    wants_alias: bool,
}

impl Title {
    fn for_media_type(&self, media_type: &str) -> Self {
        let names = self.names.iter().map(|name| format!("{name} {}", names::media_word(media_type)));
        Self { entry: format!("{}/{media_type}", self.entry), names: names.collect(), wants_alias: self.wants_alias }
    }
}

struct Exporter<'l, 'a, 'p> {
    linker: &'l mut Linker<'a, 'p>,
    file: FileId,
    uses: HashMap<Address, usize>,
    /// The payloads that have a name of their own, with the schema of each media type.
    shared: HashMap<Address, Vec<(String, NodeId)>>,
    /// The names of the operations so far.
    names: HashSet<String>,
}

impl Exporter<'_, '_, '_> {
    fn components(&mut self, api: &Api) {
        let sections = [("requestBodies", "request", &api.request_bodies), ("responses", "response", &api.responses)];
        for (section, role, payloads) in sections {
            payloads.iter().for_each(|(key, payload)| self.share(payload, section, key, role));
        }
        api.parameters.iter().for_each(|(key, parameter)| self.name_parameter(parameter, key));
    }

    fn operation(&mut self, operation: &Operation) -> model::Operation {
        let (name, words) = self.identify(operation);
        let title = |entry: &str, names: &[&str], wants_alias| Title {
            entry: format!("{name}/{entry}"),
            names: names.iter().map(|name| format!("{words} {name}")).collect(),
            wants_alias,
        };
        let parameters =
            self.parameters(operation, &title("parameters", &["parameters", "operation parameters"], true));
        let request = operation.request.as_ref().map(|request| {
            let title = title("request", &["request", "request body"], true);
            self.payload(request, operation, &title, ("requestBodies", "request"))
        });
        let statuses =
            || operation.responses.iter().filter(|(_, each)| !typed(each).is_empty()).map(|(status, _)| status);
        let has_success = operation.responses.iter().any(|(status, _)| status.starts_with('2'));
        let main = statuses().filter(|status| status.starts_with('2') || (!has_success && *status == "default")).min();
        let responses = operation.responses.iter().map(|(status, response)| {
            let (numbered, in_full) = (format!("response {status}"), format!("response {status} body"));
            let names = ["response", &numbered, &in_full];
            let is_main = Some(status) == main;
            // The errors of a large API are a few types, which need no alias for each operation.
            let wants_alias = is_main || status.starts_with('2');
            let title = title(&format!("response/{status}"), &names[usize::from(!is_main)..], wants_alias);
            (status.clone(), self.payload(response, operation, &title, ("responses", "response")))
        });
        model::Operation {
            responses: responses.collect(),
            input: String::new(),
            method: operation.method.clone(),
            path: operation.path.clone(),
            webhook: !matches!(operation.trigger, Trigger::Client),
            parameters,
            request,
            deprecated: operation.object.is_set("deprecated"),
            name,
        }
    }

    /// The name that the driver knows an operation by, and the words that its types start with.
    fn identify(&mut self, operation: &Operation) -> (String, String) {
        let route = names::route(operation);
        if let Some(id) = operation.object.text("operationId") {
            if self.names.insert(id.to_owned()) {
                return (id.to_owned(), id.to_owned());
            }
            self.linker.documents.diagnostics.warning(
                &operation.object.origin().join("operationId"),
                format!("two operations are called `{id}`, so this one is named for `{route}`"),
                "give each operation an `operationId` of its own",
            );
        }
        let mut candidates = [route.clone()].into_iter().chain((2..).map(|count| format!("{route} {count}")));
        let name = candidates.find(|name| self.names.insert(name.clone())).expect("there is no end of numbers");
        (name, names::route_words(operation))
    }

    /// One record for all of an operation's parameters.
    fn parameters(&mut self, operation: &Operation, title: &Title) -> Vec<model::Parameter> {
        let mut members: IndexMap<String, &Parameter> = IndexMap::new();
        for parameter in &operation.parameters {
            let is_rival = |other: &Parameter| other.name == parameter.name && rank(other) < rank(parameter);
            let is_second = operation.parameters.iter().any(is_rival);
            let member =
                if is_second { format!("{}.{}", parameter.location, parameter.name) } else { parameter.name.clone() };
            members.insert(member, parameter);
            if self.uses[&parameter.object.place] > 1 && !is_listed(&parameter.object) {
                self.name_parameter(parameter, &self.place_name(&parameter.object));
            }
        }
        if !members.is_empty() {
            let record = self.record(&operation.object, members.iter().map(|(name, each)| (name.clone(), *each)));
            self.name(record, title, Some(&about(operation, "The parameters")));
            self.add_export(&title.entry, record);
        }
        let facts = |(member, each): (String, &Parameter)| model::Parameter {
            member,
            name: each.name.clone(),
            location: each.location.clone(),
        };
        members.into_iter().map(facts).collect()
    }

    /// A parameter that operations share names the enum or the record that it may need.
    fn name_parameter(&mut self, parameter: &Parameter, key: &str) {
        let node = self.parameter_schema(parameter);
        let names = vec![names::with_role(key, "parameter"), format!("{key} {} parameter", parameter.location)];
        let given = Given { file: self.file, id: format!("parameters/{key}"), names, is_optional: true };
        let node = &mut self.linker.graph[node];
        node.is_referred_to = true;
        node.given.get_or_insert_with(|| Box::new(given));
    }

    fn parameter_schema(&mut self, parameter: &Parameter) -> NodeId {
        let node = match &parameter.schema {
            Some(schema) => {
                if schema.place == parameter.object.place {
                    self.linker.parameters.insert(schema.place.clone());
                }
                self.schema(schema.place.clone())
            }
            None => self.add_node(&parameter.object),
        };
        let notes = &mut self.linker.graph[node].notes;
        notes.description = parameter.object.text("description").map(str::to_owned).or(notes.description.take());
        notes.deprecated |= parameter.object.is_set("deprecated");
        node
    }

    fn record<'o>(&mut self, at: &Object, members: impl Iterator<Item = (String, &'o Parameter)>) -> NodeId {
        let record = self.add_node(at);
        let (mut properties, mut required) = (IndexMap::new(), Vec::new());
        for (name, parameter) in members {
            let schema = self.parameter_schema(parameter);
            self.linker.graph[schema].parent.get_or_insert(record);
            required.extend(parameter.is_required.then(|| Value::from(name.as_str())));
            properties.insert(name, schema);
        }
        let node = &mut self.linker.graph[record];
        node.assertions.insert("type".to_owned(), json!(["object"]));
        node.assertions.extend((!required.is_empty()).then(|| ("required".to_owned(), required.into())));
        node.subschemas.push(("properties", Subschemas::Map(properties)));
        record
    }

    /// Gives a payload a name of its own, unless it has one.
    fn share(&mut self, payload: &Payload, section: &str, key: &str, role: &str) {
        if !self.shared.contains_key(&payload.object.place) {
            let name = names::with_role(key, role);
            let path = &self.linker.documents.files[payload.object.file().0].document.path;
            let folder = names::folder(path).filter(|_| payload.object.file() != self.file);
            let other = folder.map_or_else(|| format!("{name} body"), |folder| format!("{folder} {name}"));
            let names = vec![name, other];
            let title = Title { entry: format!("{section}/{key}"), names, wants_alias: true };
            let schemas = self.contents(payload, &title, payload.object.text("description"));
            self.shared.insert(
                payload.object.place.clone(),
                schemas.into_iter().map(|(name, _, node)| (name, node)).collect(),
            );
        }
    }

    fn payload(
        &mut self,
        payload: &Payload,
        operation: &Operation,
        title: &Title,
        (section, role): (&str, &str),
    ) -> model::Payload {
        if self.uses[&payload.object.place] > 1 {
            self.share(payload, section, &self.place_name(&payload.object), role);
        }
        let about = about(operation, &format!("The {role}"));
        let doc = payload.object.text("description").filter(|_| payload.object.place != operation.object.place);
        let doc = doc.map_or_else(|| about.clone(), |text| format!("{about}\n\n{text}"));
        let entries = self.contents(payload, title, Some(&doc));
        let content = |(media_type, _): &(String, Content)| {
            let entry = entries.iter().find(|(name, ..)| name == media_type).map(|(_, entry, _)| entry.clone());
            model::Content { media_type: media_type.clone(), entry }
        };
        model::Payload { required: payload.is_required, contents: payload.contents.iter().map(content).collect() }
    }

    /// Exports a payload's schemas, and gives each media type's entry and schema. Equal schemas share both.
    fn contents(&mut self, payload: &Payload, title: &Title, doc: Option<&str>) -> Vec<(String, String, NodeId)> {
        let mut done: Vec<(String, String, NodeId)> = Vec::new();
        let contents = typed(payload);
        for (index, (media_type, content)) in contents.iter().enumerate() {
            let (entry, node) = match contents[..index].iter().position(|(_, earlier)| is_same(earlier, content)) {
                Some(earlier) => (done[earlier].1.clone(), done[earlier].2),
                None => {
                    let title = if index == 0 { title.clone() } else { title.for_media_type(media_type) };
                    let node = self.content(payload, media_type, content, &title, doc);
                    self.add_export(&title.entry, node);
                    (title.entry, node)
                }
            };
            done.push((media_type.clone(), entry, node));
        }
        done
    }

    fn content(
        &mut self,
        payload: &Payload,
        media_type: &str,
        content: &Content,
        title: &Title,
        doc: Option<&str>,
    ) -> NodeId {
        let shared = self.shared.get(&payload.object.place).into_iter().flatten().find(|(name, _)| name == media_type);
        let node = match (shared, content) {
            (Some((_, node)), _) => *node,
            (None, Content::Schema(schema)) => {
                self.definition(schema).unwrap_or_else(|| self.schema(schema.place.clone()))
            }
            (None, Content::Form(fields)) => {
                self.record(&payload.object, fields.iter().map(|each| (each.name.clone(), each)))
            }
            (None, Content::Untyped) => unreachable!("only typed contents are exported"),
        };
        let Some(own_name) = self.own_name(node) else {
            self.name(node, title, doc);
            return node;
        };
        if !title.wants_alias || own_name.to_snake_case() == title.names[0].to_snake_case() {
            return node;
        }
        let alias = self.add_node(&payload.object);
        self.linker.graph[alias].references.push(node);
        self.name(alias, title, doc);
        alias
    }

    /// The definition that a schema does nothing but refer to.
    fn definition(&mut self, schema: &Object) -> Option<NodeId> {
        let (keywords, reference) = (schema.value().as_object()?, schema.value()["$ref"].as_str()?);
        if keywords.keys().any(|keyword| keyword != "$ref" && (constrains(keyword) || keyword.ends_with("nullable"))) {
            return None;
        }
        // A bad reference is reported when the schema is read.
        let place = find(&mut self.linker.documents, &schema.place, reference, &schema.origin()).ok()?;
        let is_at_top =
            matches!(&steps(&place.pointer)[..], [] | [_]) && !constrains(place.pointer.trim_start_matches('/'));
        (is_at_top || key_at(&place.pointer).is_some()).then(|| {
            let node = self.linker.target(place, 0);
            self.linker.read_pending();
            node
        })
    }

    /// The name that a schema has without the payload that holds it.
    fn own_name(&self, node: NodeId) -> Option<String> {
        let node = &self.linker.graph[node];
        let given = node.given.as_ref().map(|given| given.names[0].clone());
        let is_at_top = node.is_referred_to && steps(&node.pointer).len() <= 1;
        let by_place = || self.place_name(&Object::at(&self.linker.documents, Address::of(node)));
        given.or_else(|| node.key.clone()).or_else(|| is_at_top.then(by_place))
    }

    fn place_name(&self, object: &Object) -> String {
        let path = &self.linker.documents.files[object.file().0].document.path;
        names::of_place(&path.file_stem().unwrap_or_default().to_string_lossy(), &object.place.pointer)
    }

    fn schema(&mut self, place: Address) -> NodeId {
        let node = self.linker.node(place, 0);
        self.linker.read_pending();
        node
    }

    /// A schema that no file spells out. Errors about it point at `at`.
    fn add_node(&mut self, at: &Object) -> NodeId {
        self.linker.graph.add(Node { file: at.file(), pointer: at.place.pointer.clone(), ..Node::default() })
    }

    fn name(&mut self, node: NodeId, title: &Title, doc: Option<&str>) {
        let node = &mut self.linker.graph[node];
        let given = Given { file: self.file, id: title.entry.clone(), names: title.names.clone(), is_optional: false };
        node.given = Some(Box::new(given));
        node.notes.description = node.notes.description.take().or(doc.map(str::to_owned));
    }

    fn add_export(&mut self, name: &str, node: NodeId) {
        self.linker.graph.exports.push(Export { name: name.to_owned(), node, file: self.file, is_definition: false });
    }
}

/// A payload's contents that have a schema, the main one first.
fn typed(payload: &Payload) -> Vec<&(String, Content)> {
    let mut contents: Vec<_> = payload.contents.iter().filter(|(_, each)| !matches!(each, Content::Untyped)).collect();
    contents.sort_by_key(|(media_type, _)| preference(media_type));
    contents
}

fn is_same(one: &Content, other: &Content) -> bool {
    match (one, other) {
        (Content::Schema(one), Content::Schema(other)) => one.file() == other.file() && one.value() == other.value(),
        (Content::Form(_), Content::Form(_)) => true,
        _ => false,
    }
}

/// Whether a parameter is written in a list of parameters, and so has no key.
fn is_listed(parameter: &Object) -> bool {
    pointer::last_step(&parameter.place.pointer).is_some_and(|step| step.parse::<usize>().is_ok())
}

/// Of two parameters with one name, the one that ranks lower keeps it.
fn rank(parameter: &Parameter) -> usize {
    ["path", "query", "header"].iter().position(|location| *location == parameter.location).unwrap_or(usize::MAX)
}

/// `The request of `POST /pets`: Add a pet`.
fn about(operation: &Operation, part: &str) -> String {
    let summary =
        operation.object.text("summary").map_or_else(|| ".".to_owned(), |summary| format!(": {}", summary.trim()));
    format!("{part} of `{} {}`{summary}", operation.method, operation.path)
}
