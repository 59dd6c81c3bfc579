//! The plan: a finished model, with everything that has been decided about its code.
//!
//! Each table is the result of one pass, and none is changed afterwards. A pass takes the tables
//! that it needs as arguments, so it cannot read one that does not exist yet. Emitters and `diff`
//! take the whole [`Plan`].

mod defaults;
mod layout;
mod rules;
pub mod rust;
mod sources;
pub mod typescript;

use std::{
    collections::{BTreeMap, HashMap},
    ops::Deref,
};

pub use self::{defaults::*, layout::*, rules::*, sources::*};
use self::{
    rust::{RustTable, RustType},
    typescript::{TypeScriptTable, TypeScriptType},
};
use crate::model::{Entry, Field, Kind, Model, Oneof, Record, Service, TypeDef, TypeId};

/// A model and its tables. It dereferences to the model.
#[derive(Debug)]
pub struct Plan {
    pub model: Model,
    /// The SHA-256 of each file that was read, by its portable name.
    pub inputs: BTreeMap<String, String>,
    /// Missing from the first release's `model.json`.
    pub unread: Option<Unread>,
    /// The languages that are generated.
    pub languages: Vec<Language>,
    pub rules: Rules,
    pub defaults: Defaults,
    pub layout: Layout,
    pub names: Names,
    pub rust: RustTable,
    pub typescript: TypeScriptTable,
}

/// A table with a row for each type. Emitters look rows up very often, so it has a quick hasher.
pub type ByType<T> = HashMap<TypeId, T, foldhash::fast::RandomState>;

/// The identifiers that every language shares.
#[derive(Debug, Default)]
pub struct Names {
    pub types: ByType<String>,
    /// For each record that has oneofs, a name for each. No type in the record's module has it.
    pub oneofs: HashMap<TypeId, Vec<String>>,
    /// By full protobuf name. No type in its module has it, alone or before `Client`, `Server` or `Service`.
    pub services: HashMap<String, String>,
}

/// One type, with its row of each table. It dereferences to the type's definition.
#[derive(Clone, Copy, Debug)]
pub struct Planned<'a> {
    pub id: &'a TypeId,
    pub def: &'a TypeDef,
    pub kind: &'a Kind,
    /// Its identifier in every language.
    pub ident: &'a str,
    pub module: &'a str,
    pub rust: &'a RustType,
    pub typescript: &'a TypeScriptType,
    plan: &'a Plan,
}

impl Plan {
    pub fn get(&self, id: &TypeId) -> Planned<'_> {
        let (id, def) = self.types.get_key_value(id).expect("every id in a model has a definition");
        self.planned((id, def))
    }

    /// Every type, in the order of their ids.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = Planned<'_>> + Clone {
        self.types.iter().map(|each| self.planned(each))
    }

    fn planned<'a>(&'a self, (id, def): (&'a TypeId, &'a TypeDef)) -> Planned<'a> {
        let module = self.layout.module_of(id, def);
        let ident = &self.names.types[id];
        let (rust, typescript) = (&self.rust.types[id], &self.typescript.types[id]);
        Planned { id, def, kind: &def.kind, ident, module, rust, typescript, plan: self }
    }

    /// Each module's types, in the order of their identifiers.
    pub fn types_by_module(&self) -> BTreeMap<&str, Vec<Planned<'_>>> {
        let mut modules: BTreeMap<&str, Vec<Planned<'_>>> =
            self.layout.modules.keys().map(|id| (id.as_str(), Vec::new())).collect();
        for def in self.all() {
            modules.entry(def.module).or_default().push(def);
        }
        for types in modules.values_mut() {
            types.sort_by_key(|def| def.ident);
        }
        modules
    }

    pub fn service_ident(&self, service: &Service) -> &str {
        &self.names.services[&service.name]
    }

    pub fn service_module(&self, service: &Service) -> &str {
        &self.layout.homes[&service.package]
    }

    /// The library that holds an entry's type, and so its rule.
    pub fn entry_library(&self, entry: &Entry) -> Option<&str> {
        Some(self.get(entry.ty.named()?).library())
    }
}

impl<'a> Planned<'a> {
    /// The same type with another row of Rust's table.
    pub fn with_rust(self, rust: &'a RustType) -> Self {
        Self { rust, ..self }
    }

    /// The key of its library.
    pub fn library(self) -> &'a str {
        &self.plan.layout.modules[self.module].library
    }

    /// The identifier of one of its own oneofs.
    pub fn oneof_ident(self, oneof: &Oneof) -> &'a str {
        &self.plan.names.oneofs[self.id][position(self.record().map(|record| &record.oneofs), oneof)]
    }

    /// The default of one of its own fields, if the schema gives one that fits the field's type.
    pub fn default_of(self, field: &Field) -> Option<&'a Constant> {
        self.plan.defaults.offered.get(self.id)?.get(&position(self.record().map(|record| &record.fields), field))
    }

    /// What one of its own fields starts with in a value that is built in code, if not its type's default.
    pub fn initial_of(self, field: &Field) -> Option<&'a Constant> {
        self.plan.defaults.initial.get(self.id)?.get(&position(self.record().map(|record| &record.fields), field))
    }

    fn record(self) -> Option<&'a Record> {
        if let Kind::Record(record) = self.kind { Some(record) } else { None }
    }
}

/// Where a member stands in its owner's list, which is also its place in each table.
fn position<T>(list: Option<&Vec<T>>, member: &T) -> usize {
    list.and_then(|list| list.element_offset(member)).expect("a member is looked up in the type that has it")
}

impl Deref for Plan {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl Deref for Planned<'_> {
    type Target = TypeDef;

    fn deref(&self) -> &TypeDef {
        self.def
    }
}
