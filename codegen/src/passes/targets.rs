//! Gathers each target's table: its names for members, and what the config asks of it.

use super::{boxes, customize::Customs, names::members};
use crate::{
    diagnostic::Diagnostics,
    level::Level,
    model::Model,
    plan::{
        rust::{RustMember, RustTable, RustType},
        typescript::{TypeScriptTable, TypeScriptType},
    },
};

pub fn rust(model: &Model, customs: &Customs<'_>, level: Level, diagnostics: &mut Diagnostics) -> RustTable {
    let boxes = boxes::run(model, customs);
    let types = model.types.iter().map(|(id, def)| {
        let custom = customs.of(id);
        let names = members::in_rust(def, custom, level, diagnostics);
        let member = |(position, name)| RustMember { name, boxed: boxes.contains(&(id, position)) };
        let row = RustType {
            mapped: custom.rust.clone(),
            derives: custom.derives.clone(),
            traits: Default::default(),
            attributes: custom.attributes.clone(),
            members: names.members.into_iter().enumerate().map(member).collect(),
            rests: names.rests,
            oneofs: names.oneofs,
        };
        (id.clone(), row)
    });
    let methods = model.services.iter().map(|service| (service.name.clone(), members::rust_methods(service, level)));
    RustTable { types: types.collect(), methods: methods.collect() }
}

pub fn typescript(model: &Model, customs: &Customs<'_>, level: Level) -> TypeScriptTable {
    let types = model.types.keys().map(|id| (id.clone(), TypeScriptType { mapped: customs.of(id).typescript.clone() }));
    let methods =
        model.services.iter().map(|service| (service.name.clone(), members::typescript_methods(service, level)));
    TypeScriptTable { types: types.collect(), methods: methods.collect() }
}
