//! The keys of `model.json` that are not the model's.
//!
//! The file shows each name beside what it names. So these rows have the shape of the model, and
//! hold only what the plan's tables add to it.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::{
    model::{Kind, Service, TypeId, is_default},
    plan::{
        Language, Layout, ModuleId, Plan, Planned, Rules, Unread,
        rust::{RustMember, RustType, Traits},
        typescript::{TypeScriptImport, TypeScriptType, property},
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tables {
    #[serde(flatten)]
    pub layout: Layout,
    pub inputs: BTreeMap<String, String>,
    pub unread: Option<Unread>,
    pub languages: Vec<Language>,
    pub types: HashMap<TypeId, TypeRow>,
    pub services: Vec<ServiceRow>,
    pub rules: Rules,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TypeRow {
    pub ident: String,
    pub module: ModuleId,
    #[serde(rename = "record", alias = "enum", alias = "union", skip_serializing)]
    pub members: Members,
    /// The names of its [`Traits`], with spaces between them.
    #[serde(skip_serializing_if = "is_default")]
    traits: String,
    #[serde(skip_serializing_if = "is_default")]
    pub custom: Custom,
}

/// What is under a type's `record`, `enum` or `union`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Members {
    fields: Vec<MemberRow>,
    values: Vec<MemberRow>,
    variants: Vec<MemberRow>,
    rest: Vec<MemberRow>,
    oneofs: Vec<MemberRow>,
}

/// A field, a value, a variant, a rest, a oneof or a method. Each has the keys that apply to it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MemberRow {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rust: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub typescript: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ident: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    boxed: bool,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Custom {
    #[serde(skip_serializing_if = "Option::is_none")]
    rust: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    typescript: Option<TypeScriptImport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    derives: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attributes: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ServiceRow {
    pub ident: String,
    pub module: ModuleId,
    pub methods: Vec<MemberRow>,
}

impl TypeRow {
    pub fn of(def: Planned<'_>) -> Self {
        let RustType { mapped, derives, attributes, .. } = def.rust;
        let custom = Custom {
            rust: mapped.clone(),
            typescript: def.typescript.mapped.clone(),
            derives: derives.clone(),
            attributes: attributes.clone(),
        };
        let traits = def.declared_traits().unwrap_or_default().names().join(" ");
        Self { ident: def.ident.to_owned(), module: def.module.to_owned(), members: Members::of(def), traits, custom }
    }

    /// The type's row in each target's table, and the identifiers of its oneofs.
    pub fn into_tables(self) -> (RustType, TypeScriptType, Vec<String>) {
        let (Members { fields, values, variants, rest, oneofs }, custom) = (self.members, self.custom);
        let member = |row: MemberRow| RustMember { name: row.rust.or(row.ident).unwrap_or_default(), boxed: row.boxed };
        let (oneofs, oneof_idents) =
            oneofs.into_iter().map(|row| (row.rust.unwrap_or_default(), row.ident.unwrap_or_default())).unzip();
        let rust = RustType {
            mapped: custom.rust,
            is_prost: false,
            placeholder: None,
            derives: custom.derives,
            traits: self.traits.split(' ').filter_map(Traits::from_name).collect(),
            attributes: custom.attributes,
            members: fields.into_iter().chain(values).chain(variants).map(member).collect(),
            rests: rest.into_iter().map(|row| row.rust.unwrap_or_default()).collect(),
            oneofs,
        };
        (rust, TypeScriptType { mapped: custom.typescript, init: None }, oneof_idents)
    }
}

impl Members {
    fn of(def: Planned<'_>) -> Self {
        let in_rust = |name: &str| MemberRow { rust: Some(name.to_owned()), ..MemberRow::default() };
        let case = |member: &RustMember| MemberRow {
            ident: Some(member.name.clone()),
            boxed: member.boxed,
            ..MemberRow::default()
        };
        match def.kind {
            Kind::Record(record) => {
                let fields = record.fields.iter().zip(&def.rust.members).map(|(field, member)| MemberRow {
                    typescript: Some(property(field).into_owned()),
                    boxed: member.boxed,
                    ..in_rust(&member.name)
                });
                let oneofs = record.oneofs.iter().map(|oneof| MemberRow {
                    ident: Some(def.oneof_ident(oneof).to_owned()),
                    ..in_rust(def.rust_oneof(oneof))
                });
                let rest = def.rust.rests.iter().map(|name| in_rust(name)).collect();
                Self { fields: fields.collect(), oneofs: oneofs.collect(), rest, ..Self::default() }
            }
            Kind::Enum(_) => Self { values: def.rust.members.iter().map(case).collect(), ..Self::default() },
            Kind::Union(_) => Self { variants: def.rust.members.iter().map(case).collect(), ..Self::default() },
            Kind::Alias(_) | Kind::Builtin(_) => Self::default(),
        }
    }
}

impl ServiceRow {
    pub fn of(plan: &Plan, service: &Service) -> Self {
        let names = plan.rust.methods[&service.name].iter().zip(&plan.typescript.methods[&service.name]);
        let methods = names.map(|(rust, typescript)| MemberRow {
            rust: Some(rust.clone()),
            typescript: Some(typescript.clone()),
            ..MemberRow::default()
        });
        let (ident, module) = (plan.service_ident(service).to_owned(), plan.service_module(service).to_owned());
        Self { ident, module, methods: methods.collect() }
    }
}
