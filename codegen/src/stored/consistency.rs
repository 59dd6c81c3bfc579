//! Makes a plan of what a file holds. It checks what the passes guarantee,
//! since a stored model may have been edited or badly merged.

use super::tables::Tables;
use crate::{
    graph,
    model::{Kind, Model, Shape, Type, TypeDef, TypeId},
    passes::defaults,
    plan::{Names, Plan, rust::RustTable, typescript::TypeScriptTable},
};

/// Joins the two halves of a file. It fails, with the reason, unless every id resolves and every
/// walk through the types ends.
pub fn plan(model: Model, tables: Tables) -> Result<Plan, String> {
    check_model(&model)?;
    check_tables(&model, &tables)?;
    let Tables { mut layout, inputs, unread, languages, types, services, rules } = tables;
    let (mut names, mut rust, mut typescript) = (Names::default(), RustTable::default(), TypeScriptTable::default());
    for (id, row) in types {
        if *layout.homes.entry(model.types[&id].package.clone()).or_insert_with(|| row.module.clone()) != row.module {
            layout.apart.insert(id.clone(), row.module.clone());
        }
        names.types.insert(id.clone(), row.ident.clone());
        let (in_rust, in_typescript, oneofs) = row.into_tables();
        names.oneofs.insert(id.clone(), oneofs);
        rust.types.insert(id.clone(), in_rust);
        typescript.types.insert(id, in_typescript);
    }
    for (service, row) in model.services.iter().zip(services) {
        layout.homes.insert(service.package.clone(), row.module);
        names.services.insert(service.name.clone(), row.ident);
        let methods =
            row.methods.into_iter().map(|each| (each.rust.unwrap_or_default(), each.typescript.unwrap_or_default()));
        let (in_rust, in_typescript) = methods.unzip();
        rust.methods.insert(service.name.clone(), in_rust);
        typescript.methods.insert(service.name.clone(), in_typescript);
    }
    Ok(Plan {
        defaults: defaults::run(&model),
        model,
        inputs,
        unread,
        languages,
        rules,
        layout,
        names,
        rust,
        typescript,
    })
}

fn check_tables(model: &Model, tables: &Tables) -> Result<(), String> {
    let Tables { layout, types, services, rules, .. } = tables;
    let mut modules = types.values().map(|row| &row.module).chain(services.iter().map(|row| &row.module));
    require("module", modules.find(|id| !layout.modules.contains_key(*id)))?;

    let mut libraries = (layout.modules.values().map(|module| &module.library))
        .chain(layout.libraries.values().flat_map(|library| &library.uses));
    require("library", libraries.find(|key| !layout.libraries.contains_key(*key)))?;

    let named = model.types.values().map(|def| &def.schema).chain(model.entries.iter().map(|entry| &entry.schema));
    require("rule", named.flatten().find(|name| !rules.contains_key(*name)))
}

fn check_model(model: &Model) -> Result<(), String> {
    let methods = model.services.iter().flat_map(|service| &service.methods);
    let mut ids = (model.types.values().flat_map(TypeDef::uses))
        .chain(model.entries.iter().filter_map(|entry| entry.ty.named()))
        .chain(methods.flat_map(|method| [&method.input, &method.output]));
    require("type", ids.find(|id| !model.types.contains_key(*id)))?;
    if let Some(twice) =
        model.services.iter().enumerate().find_map(|(position, service)| {
            model.services[..position].iter().find(|earlier| earlier.name == service.name)
        })
    {
        return Err(format!("it defines the service `{}` twice", twice.name));
    }

    refuse_cycle(model, |def| match &def.kind {
        Kind::Alias(alias) if !alias.recursive => def.uses().collect(),
        _ => Vec::new(),
    })?;
    refuse_cycle(model, |def| match &def.kind {
        Kind::Record(record) if matches!(record.shape, Shape::Object | Shape::Tuple) => Vec::new(),
        Kind::Alias(_) | Kind::Union(_) | Kind::Record(_) => def.parts().into_iter().filter_map(Type::held).collect(),
        _ => Vec::new(),
    })
}

fn require(what: &str, absent: Option<impl std::fmt::Display>) -> Result<(), String> {
    absent.map_or(Ok(()), |name| Err(format!("it mentions the {what} `{name}` and does not define it")))
}

fn refuse_cycle(model: &Model, edges: fn(&TypeDef) -> Vec<&TypeId>) -> Result<(), String> {
    let all = model.types.iter().flat_map(|(id, def)| edges(def).into_iter().map(move |to| (id, to)));
    graph::cycles(all).first().map_or(Ok(()), |cycle| Err(format!("the type `{}` is defined as itself", cycle[0])))
}
