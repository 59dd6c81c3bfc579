//! typify's types.
//!
//! typify reads one draft 7 document, so it gets the inputs as they are patched and linked. It does
//! not get bounds, patterns or formats, which it would enforce and our decoders leave to `validate`.
//! Nor does it get the constructs on which it panics, loses data or writes code that does not
//! compile: each of those becomes "any value", and is reported.

use std::collections::{BTreeMap, HashSet};

use heck::ToUpperCamelCase;
use quote::{format_ident, quote};
use serde_json::{Map, Value, json};
use typify::{TypeSpace, TypeSpaceSettings};

use super::{Generated, tidy};
use crate::{
    model::{Kind, Presence, TypeId, rule_reference},
    plan::{Plan, Planned},
};

const WITHHELD: [&str; 9] = [
    "allOf",
    "anyOf",
    "dependentSchemas",
    "if",
    "oneOf",
    "patternProperties",
    "prefixItems",
    "unevaluatedItems",
    "unevaluatedProperties",
];

/// Runs typify. `withheld` gets each type that has a spot which typify was not given, and why.
pub fn generate<'m>(plan: &'m Plan, withheld: &mut Vec<(&'m TypeId, String)>) -> Result<Generated<'m>, String> {
    let owners = plan.all().rev().filter_map(|each| Some((each.def.schema.as_deref()?, each)));
    let owners: BTreeMap<&str, Planned<'_>> = owners.collect();
    let name =
        |def: Planned<'_>| format!("{} {}", plan.layout.modules[def.module].alias, def.ident).to_upper_camel_case();
    let mut reducer = Reducer { names: owners.iter().map(|(rule, def)| (*rule, name(*def))).collect(), reason: None };

    let (mut definitions, mut paths) = (Map::new(), BTreeMap::new());
    for (rule, def) in owners {
        let schema = reducer.definition(def, &plan.rules[rule]);
        withheld.extend(reducer.reason.take().map(|reason| (def.id, reason)));
        if schema != true && !matches!(def.kind, Kind::Builtin(_)) {
            let ident = format_ident!("{}", name(def));
            paths.insert(def.id, quote!(#ident));
        }
        if definitions.insert(name(def), schema).is_some() {
            return Err(format!("it declares `{}` twice", name(def)));
        }
    }

    let mut space = TypeSpace::new(TypeSpaceSettings::default().with_map_type("::std::collections::BTreeMap"));
    let root = serde_json::from_value(json!({ "definitions": definitions })).map_err(|error| error.to_string())?;
    space.add_root_schema(root).map_err(|error| error.to_string())?;
    let mut file: syn::File = syn::parse2(space.to_stream()).map_err(|error| error.to_string())?;
    file.items.retain(|item| !matches!(item, syn::Item::Mod(_)));
    tidy::types_only(&mut file.items)?;
    let declared: HashSet<String> = space.iter_types().map(|each| each.name()).collect();
    match paths.values().find(|path| !declared.contains(&path.to_string())) {
        Some(path) => Err(format!("it does not declare `{path}`")),
        None => Ok(Generated { items: file.items, paths }),
    }
}

struct Reducer<'m> {
    /// typify's name for each rule that a type stands for.
    names: BTreeMap<&'m str, String>,
    /// Why a part of the current definition was withheld.
    reason: Option<String>,
}

impl Reducer<'_> {
    fn definition(&mut self, def: Planned<'_>, rule: &Value) -> Value {
        match (def.kind, rule["oneOf"].as_array()) {
            (Kind::Builtin(_), _) => Value::Bool(true),
            (Kind::Union(union), Some(branches))
                if union.variants.iter().all(|variant| !variant.tags.is_empty())
                    && branches.iter().all(|branch| rule_reference(branch).is_some())
                    && rule.get("properties").is_none() =>
            {
                json!({ "oneOf": branches.iter().map(|branch| self.reduce(branch)).collect::<Vec<_>>() })
            }
            (Kind::Record(record), _) => {
                let mut schema = self.reduce(rule);
                // A member through which a record requires itself has been made optional.
                if let Some(required) = schema.get_mut("required").and_then(Value::as_array_mut) {
                    let optional = record.fields.iter().filter(|field| field.presence == Presence::Optional);
                    let optional: HashSet<&str> = optional.map(|field| field.name.as_str()).collect();
                    required.retain(|name| !name.as_str().is_some_and(|name| optional.contains(name)));
                }
                // A merged type may have members that only its message declares.
                if let Some(members) = schema.get_mut("properties").and_then(Value::as_object_mut) {
                    record.fields.iter().filter(|field| field.proto.is_some()).for_each(|field| {
                        members.entry(&field.name).or_insert(Value::Bool(true));
                    });
                }
                schema
            }
            _ => self.reduce(rule),
        }
    }

    fn withhold(&mut self, reason: String) -> Value {
        self.reason.get_or_insert(reason);
        Value::Bool(true)
    }

    fn reduce(&mut self, schema: &Value) -> Value {
        if schema["if"] == json!({ "type": "null" }) && schema.as_object().is_some_and(|keywords| keywords.len() == 2) {
            let inner = self.reduce(&schema["else"]);
            return if inner == true { inner } else { json!({ "oneOf": [inner, { "type": "null" }] }) };
        }
        if let Some(keyword) = WITHHELD.iter().find(|keyword| schema.get(keyword).is_some()) {
            return self.withhold(format!("`{keyword}`"));
        }
        if let Some(rule) = rule_reference(schema) {
            return match self.names.get(rule) {
                Some(name) if schema.as_object().is_some_and(|keywords| keywords.len() == 1) => {
                    json!({ "$ref": format!("#/definitions/{name}") })
                }
                _ => self.withhold("a `$ref` that is not a type by itself".to_owned()),
            };
        }
        let types = schema["type"].as_array().map_or_else(|| vec![&schema["type"]], |types| types.iter().collect());
        let types: Vec<&str> = types.into_iter().filter_map(Value::as_str).filter(|name| *name != "null").collect();
        match types[..] {
            ["object"] => self.object(schema),
            ["array"] => json!({ "type": schema["type"], "items": self.reduce(&schema["items"]) }),
            ["string"] if schema["type"] == "string" => string(schema),
            [] if schema["const"].is_string() => string(schema),
            [_] => json!({ "type": schema["type"] }),
            _ if schema.get("properties").is_some() => self.withhold("`properties` without `type: object`".to_owned()),
            _ => Value::Bool(true),
        }
    }

    fn object(&mut self, schema: &Value) -> Value {
        let declared = schema["properties"].as_object().cloned().unwrap_or_default();
        let required = schema["required"].as_array().cloned().unwrap_or_default();
        if !are_plain(declared.keys().map(String::as_str)) {
            return self.withhold("member names that do not make distinct identifiers".to_owned());
        }
        if !required.iter().filter_map(Value::as_str).all(|name| declared.contains_key(name)) {
            return self.withhold("a required member that is not declared".to_owned());
        }
        let members: Map<String, Value> =
            declared.iter().map(|(name, each)| (name.clone(), self.reduce(each))).collect();
        let mut object = json!({ "type": schema["type"], "properties": members, "required": required });
        if let Some(rest) = schema.get("additionalProperties").filter(|rest| rest.is_object()) {
            if declared.keys().any(|name| name.eq_ignore_ascii_case("extra")) {
                return self.withhold("a member called `extra` beside `additionalProperties`".to_owned());
            }
            // Given `true`, typify drops the members that it would keep for `{}`.
            object["additionalProperties"] = Some(self.reduce(rest)).filter(Value::is_object).unwrap_or(json!({}));
        }
        object
    }
}

fn string(schema: &Value) -> Value {
    let values = schema.get("const").map(std::slice::from_ref).or(schema["enum"].as_array().map(Vec::as_slice));
    let names = values.and_then(|values| values.iter().map(Value::as_str).collect::<Option<Vec<&str>>>());
    match names.filter(|names| !names.is_empty() && are_plain(names.iter().copied())) {
        Some(names) => json!({ "type": "string", "enum": names }),
        None => json!({ "type": "string" }),
    }
}

/// Whether each name makes an identifier, and no two make the same.
fn are_plain<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = HashSet::new();
    names.all(|name| {
        let letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        name.is_ascii() && !letters.is_empty() && seen.insert(letters.to_ascii_lowercase())
    })
}
