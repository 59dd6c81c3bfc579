//! The one model that every reader fills and every emitter reads.
//!
//! It is plain data, and names no target language: what types are called and where they go is in the
//! [plan](crate::plan). Types refer to each other by [`TypeId`], so cycles are just data. Doc text and positions are
//! left out of its serde form, so that a small schema change gives a small change to `model.json`.
//!
//! Words that the whole generator uses:
//!
//! - A *member* is a key of a JSON object with its value. A *field* is what the generated type has for it.
//! - The *wire* is protobuf's binary format.
//! - A *place* is a spot where a schema spells out a type without naming it, as under `properties`.
//! - A *rule* is the JSON Schema that the generated `validate` checks a value against.
//! - A *builtin* is a type that the support code implements by hand, such as `Timestamp` or `Quantity`.
//! - The *rest* of a record is the members that none of its fields names. See [`Rest`].
//! - A *portable name* is a file's name with only as many folders as tell it from the other inputs.

mod builtin;
mod cases;
mod describe;
mod json_kinds;
mod naming;
mod operation;
mod record;
mod resource;
mod rules;
mod service;
mod ty;
mod variants;
mod wire;

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::{
    builtin::*, cases::*, json_kinds::*, naming::*, operation::*, record::*, resource::*, rules::*, service::*, ty::*,
    variants::*, wire::*,
};
use crate::{diagnostic::Diagnostic, graph, source::Origin};

/// Everything that is known about a set of schemas.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Model {
    pub types: BTreeMap<TypeId, TypeDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub services: Vec<Service>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub operations: Vec<Operation>,
    /// The names by which the driver, the generated conversion program, finds a type. If two entries share a name, the
    /// first is the default.
    pub entries: Vec<Entry>,
    /// The schemas that types and entries are validated against, by name.
    #[serde(skip)]
    pub schemas: BTreeMap<String, Schema>,
}

/// A named type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeDef {
    pub package: Package,
    /// Its protobuf full name, with no leading dot, if it has a protobuf form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proto_name: Option<String>,
    /// Its name among [`Model::schemas`], if a JSON Schema describes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    #[serde(flatten)]
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resource: Option<Resource>,
    /// What was inferred about it, and from what.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inferred: Vec<Inference>,
    /// When several places share this type, the ids that the other places' own types would have had.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stands_for: Vec<TypeId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprecated: bool,
    /// Read from a file that is only imported, so it is kept only if an input reaches it.
    #[serde(skip)]
    pub imported: bool,
    /// Its file says that go-to-protobuf made it from a Go type.
    #[serde(skip)]
    pub from_go: bool,
    #[serde(skip)]
    pub naming: Naming,
    /// The schema's own text, unescaped.
    #[serde(skip)]
    pub doc: String,
    #[serde(skip)]
    pub origin: Origin,
}

/// What a named type is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Record(Record),
    Enum(Enum),
    Union(Union),
    Alias(Alias),
    /// Implemented by the support code, and re-exported from its package's module.
    Builtin(Builtin),
}

/// A name for a scalar, a list, a map or another named type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Alias {
    #[serde(rename = "type")]
    pub ty: Type,
    /// It contains itself through aliases alone, so it cannot be replaced by what it names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recursive: bool,
}

/// Where a type's name is declared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Package {
    /// A protobuf package, or a dotted key without its last part.
    Dotted(String),
    /// The portable name of a file: for undotted keys, roots, and protos with no package.
    File(String),
}

/// A name by which a type can be asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// A full protobuf name, a definition's key, a CRD's dotted name, or `#`.
    pub name: String,
    /// The portable name of the file that `#` or an undotted key belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// A [`Type::Named`], perhaps inside [`Type::Nullable`] or [`Type::Loose`].
    #[serde(rename = "type")]
    pub ty: Type,
    /// As [`TypeDef::schema`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
}

/// One draft 2020-12 schema, as patched. Other drafts, OpenAPI and CRD spellings are already translated.
///
/// Its only references are [`RULE_PREFIX`] and the name of another of [`Model::schemas`].
#[derive(Clone, Debug)]
pub struct Schema {
    /// The Kubernetes JSON rules apply to it.
    pub kubernetes: bool,
    /// Its references that lead nowhere. They stop a run only if a root reaches them.
    pub dangling: Vec<Diagnostic>,
    pub body: Value,
}

/// A fact that was worked out rather than read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inference {
    pub fact: String,
    /// The type or rule that it came from.
    pub from: String,
}

/// The formats that a type can be written in. A type that has one also has those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Formats {
    Json,
    Protobuf,
    /// Protobuf inside Kubernetes' envelope.
    Envelope,
}

impl TypeDef {
    /// A definition with one proposed name and no optional facts.
    pub fn new(package: Package, name: &str, kind: Kind, origin: Origin) -> Self {
        Self {
            package,
            proto_name: None,
            schema: None,
            kind,
            resource: None,
            inferred: Vec::new(),
            stands_for: Vec::new(),
            deprecated: false,
            imported: false,
            from_go: false,
            naming: Naming { candidates: vec![name.to_owned()], ..Naming::default() },
            doc: String::new(),
            origin,
        }
    }

    /// Its record, if it is one.
    pub fn record(&self) -> Option<&Record> {
        if let Kind::Record(record) = &self.kind { Some(record) } else { None }
    }

    /// The formats that a value of it can be read from and written to on its own.
    pub fn formats(&self) -> Formats {
        match &self.kind {
            Kind::Record(Record { proto: Some(message), .. }) if message.envelope => Formats::Envelope,
            Kind::Record(Record { proto: Some(_), .. }) => Formats::Protobuf,
            Kind::Builtin(builtin) if builtin.is_message() && self.proto_name.is_some() => Formats::Protobuf,
            _ => Formats::Json,
        }
    }

    /// Its protobuf name, split into the package and what follows. The id alone will not do, since a merged type's id
    /// spells the package as its JSON Schema does.
    pub fn proto_parts(&self, id: &TypeId) -> (&str, &str) {
        let full = self.proto_name.as_deref().unwrap_or_default();
        let Package::Dotted(package) = &self.package else { return ("", full) };
        let rest = id.as_str().trim_start_matches('.').strip_prefix(package.as_str()).unwrap_or_default();
        full.strip_suffix(rest).map_or(("", full), |package| (package, full[package.len()..].trim_start_matches('.')))
    }

    /// Whether one of its fields is JSON that protobuf holds as text.
    pub fn holds_json_text(&self) -> bool {
        self.parts().iter().any(|ty| matches!(ty.innermost(), Type::Scalar(Scalar::RawJson | Scalar::NumberText)))
    }

    /// Its Kubernetes kind, if its JSON has the members `apiVersion` and `kind`.
    pub fn stated_kind(&self) -> Option<&Resource> {
        let Kind::Record(record) = &self.kind else { return None };
        let has = |name: &str| record.fields.iter().any(|field| field.name == name && field.proto.is_none());
        self.resource.as_ref().filter(|_| has("apiVersion") && has("kind") && !record.json.canonical)
    }

    /// Whether a CustomResourceDefinition describes it, and no protobuf message does.
    pub fn is_custom_resource(&self) -> bool {
        self.resource.as_ref().is_some_and(|resource| resource.serving.is_some()) && self.proto_name.is_none()
    }

    /// The types of its fields, variants or alias.
    pub fn parts(&self) -> Vec<&Type> {
        match &self.kind {
            Kind::Record(record) => {
                let rest = record.rest.iter().map(|rest| &rest.ty);
                record.fields.iter().map(|field| &field.ty).chain(rest).collect()
            }
            Kind::Union(union) => union.variants.iter().map(|variant| &variant.ty).collect(),
            Kind::Alias(alias) => vec![&alias.ty],
            Kind::Enum(_) | Kind::Builtin(_) => Vec::new(),
        }
    }

    /// As [`Self::parts`], for rewriting.
    pub fn parts_mut(&mut self) -> Vec<&mut Type> {
        self.kind.parts_mut()
    }

    /// The named types that it mentions.
    pub fn uses(&self) -> impl Iterator<Item = &TypeId> {
        self.parts().into_iter().filter_map(Type::named)
    }
}

impl Kind {
    /// The types of the fields, variants or alias, for rewriting.
    pub fn parts_mut(&mut self) -> Vec<&mut Type> {
        match self {
            Kind::Record(record) => {
                let rest = record.rest.iter_mut().map(|rest| &mut rest.ty);
                record.fields.iter_mut().map(|field| &mut field.ty).chain(rest).collect()
            }
            Kind::Union(union) => union.variants.iter_mut().map(|variant| &mut variant.ty).collect(),
            Kind::Alias(alias) => vec![&mut alias.ty],
            Kind::Enum(_) | Kind::Builtin(_) => Vec::new(),
        }
    }
}

impl Model {
    /// The type behind any aliases. It stops at a recursive alias.
    pub fn resolve<'a>(&'a self, mut ty: &'a Type) -> &'a Type {
        while let Type::Named(id) = ty
            && let Kind::Alias(Alias { ty: inner, recursive: false }) = &self.types[id].kind
        {
            ty = inner;
        }
        ty
    }

    /// The ids of `roots` and of every type that they reach. It does not look inside a type for which `stops_at` holds.
    pub fn reached(
        &self,
        roots: impl IntoIterator<Item = TypeId>,
        stops_at: impl Fn(&TypeId) -> bool,
    ) -> HashSet<TypeId> {
        let (mut pending, mut reached) = (Vec::from_iter(roots), HashSet::new());
        while let Some(id) = pending.pop() {
            let Some(def) = self.types.get(&id) else { continue };
            if reached.insert(id.clone()) && !stops_at(&id) {
                pending.extend(def.uses().cloned());
            }
        }
        reached
    }

    /// Makes every mention of one of the keys a mention of its value.
    pub fn redirect(&mut self, targets: &BTreeMap<TypeId, TypeId>) {
        let parts = self.types.values_mut().flat_map(TypeDef::parts_mut);
        for id in parts.chain(self.entries.iter_mut().map(|entry| &mut entry.ty)).filter_map(Type::named_mut) {
            targets.get(id).inspect(|target| id.clone_from(target));
        }
    }

    /// Marks each alias that contains itself. Any step that makes aliases must call this last.
    pub fn mark_recursive_aliases(&mut self) {
        let aliases = self.types.iter().filter(|(_, def)| matches!(def.kind, Kind::Alias(_)));
        let edges = aliases.flat_map(|(id, def)| def.uses().map(|used| (id.clone(), used.clone())));
        for id in graph::cycles(edges).into_iter().flatten() {
            if let Some(TypeDef { kind: Kind::Alias(alias), .. }) = self.types.get_mut(&id) {
                alias.recursive = true;
            }
        }
    }
}

/// Whether a fact has its usual value, and so is left out of `model.json`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
