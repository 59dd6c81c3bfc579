//! Gathers each target's table: its names for members, and what the config asks of it.

use std::collections::HashSet;

use super::{boxes, customize::Customs, names::members};
use crate::{
    diagnostic::Diagnostics,
    level::Level,
    model::{Kind, Model, Service, Shape, TypeDef, TypeId},
    plan::{
        Layout, Names,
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
            is_prost: custom.is_prost,
            placeholder: custom.settings.as_ref().and_then(|(settings, _)| settings.placeholder.clone()),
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

pub fn typescript(
    model: &Model,
    layout: &Layout,
    names: &Names,
    customs: &Customs<'_>,
    level: Level,
    diagnostics: &mut Diagnostics,
) -> TypeScriptTable {
    let place = |id: &TypeId, def: &TypeDef| (layout.module_of(id, def).to_owned(), names.types.get(id).cloned());
    let taken: HashSet<_> = model.types.iter().map(|(id, def)| place(id, def)).collect();
    let types = model.types.iter().map(|(id, def)| {
        let mapped = customs.of(id).typescript.clone();
        let is_built = matches!(&def.kind, Kind::Record(it) if it.json.canonical && it.shape == Shape::Object);
        let (module, ident) = place(id, def);
        let init = ident.filter(|_| is_built && mapped.is_none()).map(|ident| ident + "Init");
        // No type's own name has a `$`.
        let init = if taken.contains(&(module, init.clone())) { init.map(|name| name + "$") } else { init };
        (id.clone(), TypeScriptType { mapped, init })
    });
    let methods = |service: &Service| (service.name.clone(), members::typescript_methods(service, level, diagnostics));
    TypeScriptTable { types: types.collect(), methods: model.services.iter().map(methods).collect() }
}
