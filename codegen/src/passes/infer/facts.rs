//! The ways in which a message's JSON can differ from its fields, and those that the config states.

use std::collections::HashMap;

use super::declared_name;
use crate::{
    config::{Config, JsonFacts},
    diagnostic::{Diagnostic, Diagnostics, did_you_mean},
    model::{Field, Inference, Kind, Model, TypeId},
    source::Origin,
};

/// One way in which JSON differs from a message or a field. [`JsonFacts`] says what each means.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    OneField,
    Raw,
    Number,
    IntOrString,
    OneOf,
    Kind,
    Inlined,
    Quoted,
    Name(String),
    Plain,
}

impl Fact {
    /// The config key that states it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::OneField => "one-field",
            Self::Raw => "raw",
            Self::Number => "number",
            Self::IntOrString => "int-or-string",
            Self::OneOf => "one-of",
            Self::Kind => "kinds",
            Self::Inlined => "inlined",
            Self::Quoted => "quoted",
            Self::Name(_) => "names",
            Self::Plain => "plain",
        }
    }

    fn fits(&self, is_field: bool) -> bool {
        match self {
            Self::OneField | Self::IntOrString | Self::OneOf | Self::Kind => !is_field,
            Self::Inlined | Self::Quoted | Self::Name(_) => is_field,
            Self::Raw | Self::Number | Self::Plain => true,
        }
    }
}

/// Where a fact comes from.
#[derive(Clone)]
pub enum Basis {
    Config(Origin),
    /// A JSON description of the message itself.
    Description(TypeId),
    /// A description that only suggests it, such as that of another API version.
    Likeness(TypeId),
    Convention(&'static str),
}

impl Basis {
    pub fn is_guess(&self) -> bool {
        matches!(self, Self::Likeness(_) | Self::Convention(_))
    }

    /// The record of a fact, for `model.json`.
    pub fn inference(&self, fact: String) -> Inference {
        let from = match self {
            Self::Config(_) => "the config".to_owned(),
            Self::Description(id) | Self::Likeness(id) => id.to_string(),
            Self::Convention(convention) => format!("convention: {convention}"),
        };
        Inference { fact, from }
    }

    /// Reports a fact that does not fit its message, if the config stated it.
    pub fn refuse(&self, fact: &Fact, subject: &str, need: &str, diagnostics: &mut Diagnostics) {
        if let Self::Config(origin) = self {
            let message = format!("`{subject}` cannot be in `{}`: {need}", fact.key());
            diagnostics.error(origin, message, "take it out of this list");
        }
    }
}

/// A message, and perhaps the declared name of one of its fields.
type Subject = (TypeId, Option<String>);

/// The facts in the config's `[json]` tables.
#[derive(Default)]
pub struct Stated {
    facts: HashMap<Subject, (Fact, Origin)>,
    /// A field can have a name as well as another fact.
    names: HashMap<Subject, (Fact, Origin)>,
}

impl Stated {
    pub fn read(proto: &Model, config: &Config, diagnostics: &mut Diagnostics) -> Self {
        let mut stated = Self::default();
        let messages = proto.types.iter().filter(|(_, def)| matches!(def.kind, Kind::Record(_)));
        let messages: HashMap<&str, &TypeId> = messages
            .flat_map(|(id, def)| def.proto_name.as_deref().into_iter().chain([id.as_str()]).zip([id; 2]))
            .collect();
        for (package, table) in &config.json {
            for (name, fact, place) in entries(table) {
                let origin = config.at(&["json", package, fact.key(), &place]);
                let found = find(proto, &messages, package, name, &origin);
                if let Some(subject) = diagnostics.take(found) {
                    stated.add(name, subject, fact, origin, diagnostics);
                }
            }
        }
        stated
    }

    fn add(&mut self, name: &str, subject: Subject, fact: Fact, origin: Origin, diagnostics: &mut Diagnostics) {
        if !fact.fits(subject.1.is_some()) {
            let need = if subject.1.is_some() { "that list is for messages" } else { "that list is for fields" };
            return Basis::Config(origin).refuse(&fact, name, need, diagnostics);
        }
        let known = if matches!(fact, Fact::Name(_)) { &mut self.names } else { &mut self.facts };
        if let Some((_, earlier)) = known.insert(subject, (fact, origin.clone())) {
            let problem =
                Diagnostic::error(&origin, format!("`{name}` is listed twice"), "keep the entry that is right");
            diagnostics.push(problem.also(&earlier, "the other entry"));
        }
    }

    pub fn message(&self, id: &TypeId) -> Option<(Fact, Basis)> {
        with_basis(self.facts.get(&(id.clone(), None)))
    }

    pub fn field(&self, owner: &TypeId, field: &Field) -> Option<(Fact, Basis)> {
        with_basis(self.facts.get(&(owner.clone(), Some(declared_name(field).to_owned()))))
    }

    pub fn name(&self, owner: &TypeId, field: &Field) -> Option<(Fact, Basis)> {
        with_basis(self.names.get(&(owner.clone(), Some(declared_name(field).to_owned()))))
    }
}

fn with_basis(stated: Option<&(Fact, Origin)>) -> Option<(Fact, Basis)> {
    stated.map(|(fact, origin)| (fact.clone(), Basis::Config(origin.clone())))
}

/// Each name in a table, with its fact and its index or key.
fn entries(table: &JsonFacts) -> impl Iterator<Item = (&str, Fact, String)> {
    let lists = [
        (&table.one_field, Fact::OneField),
        (&table.raw, Fact::Raw),
        (&table.number, Fact::Number),
        (&table.int_or_string, Fact::IntOrString),
        (&table.one_of, Fact::OneOf),
        (&table.kinds, Fact::Kind),
        (&table.inlined, Fact::Inlined),
        (&table.quoted, Fact::Quoted),
        (&table.plain, Fact::Plain),
    ];
    let listed = lists.into_iter().flat_map(|(names, fact)| {
        names.iter().enumerate().map(move |(index, name)| (name.as_str(), fact.clone(), index.to_string()))
    });
    listed.chain(table.names.iter().map(|(name, member)| (name.as_str(), Fact::Name(member.clone()), name.clone())))
}

fn find(
    proto: &Model,
    messages: &HashMap<&str, &TypeId>,
    package: &str,
    name: &str,
    origin: &Origin,
) -> Result<Subject, Diagnostic> {
    let prefix = if package.is_empty() { String::new() } else { format!("{}.", package.trim_end_matches('.')) };
    let message = |name: &str| messages.get(format!("{prefix}{name}").as_str()).copied();
    if let Some(id) = message(name) {
        return Ok((id.clone(), None));
    }
    if let Some((owner, field)) = name.rsplit_once('.')
        && let Some(id) = message(owner)
        && let Kind::Record(record) = &proto.types[id].kind
    {
        let fields = || record.fields.iter().map(declared_name);
        if fields().any(|each| each == field) {
            return Ok((id.clone(), Some(field.to_owned())));
        }
        let help = did_you_mean(field, fields(), "name a field as its .proto file does");
        return Err(Diagnostic::error(origin, format!("`{prefix}{owner}` has no field `{field}`"), help));
    }
    let mut known: Vec<&str> = messages.keys().filter_map(|each| each.strip_prefix(&prefix)).collect();
    known.sort_unstable();
    let owner = name.rsplit_once('.').map_or(name, |(owner, _)| owner);
    let help = did_you_mean(owner, known, "name the table after a protobuf package, and list its messages");
    Err(Diagnostic::error(origin, format!("the inputs use no message `{prefix}{owner}`"), help))
}
