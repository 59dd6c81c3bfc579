//! prost-build's messages.

use std::collections::{BTreeMap, HashMap, HashSet};

use heck::ToUpperCamelCase;
use proc_macro2::TokenStream;
use prost::Message as _;
use prost_build::{Config, Module};
use prost_types::{
    DescriptorProto, FileDescriptorProto, FileDescriptorSet,
    field_descriptor_proto::{Label, Type},
};
use quote::quote;

use super::{Generated, tidy};
use crate::model::{self, Kind, Model, TypeId};

/// To choose its derives, prost-build walks every path through a message's singular fields.
const MAX_PATHS: usize = 20_000;

/// Runs prost-build on the messages that the model holds, and those that they reach.
pub fn generate<'m>(model: &'m Model, descriptor_set: &[u8]) -> Result<Generated<'m>, String> {
    let mut files = FileDescriptorSet::decode(descriptor_set).map_err(|error| error.to_string())?.file;
    let mut counts = HashMap::new();
    if let Some(id) = model.types.keys().find(|id| count_paths(model, id, &mut counts) > MAX_PATHS) {
        return Err(format!("it would take too long over the messages nested in `{id}`"));
    }
    prune(&mut files, model.types.values().filter_map(|def| def.proto_name.clone()).collect());
    if files.iter().any(|file| file.syntax() == "editions") {
        return Err("it does not read editions".to_owned());
    }
    let declared: HashSet<String> = owners(&files).into_keys().collect();
    let requests = files.into_iter().map(|file| (Module::from_protobuf_package_name(file.package()), file));
    let mut config = Config::new();
    config.compile_well_known_types().btree_map(["."]);
    let modules = config.generate(requests.collect()).map_err(|error| error.to_string())?;
    let modules: BTreeMap<Vec<&str>, &str> =
        modules.iter().map(|(module, text)| (module.parts().collect(), &**text)).collect();
    let mut file = syn::parse_file(&nest(&modules, &[])).map_err(|error| error.to_string())?;
    tidy::types_only(&mut file.items)?;

    let records =
        model.types.iter().filter(|(_, def)| matches!(&def.kind, Kind::Record(record) if record.proto.is_some()));
    let named =
        records.filter_map(|(id, def)| Some((id, def.proto_name.as_ref().filter(|name| declared.contains(*name))?)));
    let paths = named.map(|(id, name)| Ok((id, path(name)?))).collect::<Result<_, String>>()?;
    Ok(Generated { items: file.items, paths })
}

/// The text of a module, with the modules under it.
fn nest(modules: &BTreeMap<Vec<&str>, &str>, path: &[&str]) -> String {
    let mut children: Vec<&str> = modules.keys().filter_map(|each| each.strip_prefix(path)?.first().copied()).collect();
    children.dedup();
    let children =
        children.iter().map(|child| format!("pub mod {child} {{ {} }}", nest(modules, &[path, &[child]].concat())));
    [modules.get(path).copied().unwrap_or_default().to_owned()].into_iter().chain(children).collect()
}

/// Where prost-build puts a message: each enclosing message is a module, as a package is.
fn path(full_name: &str) -> Result<TokenStream, String> {
    let (scope, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
    let name = name.to_upper_camel_case();
    let name = if name == "Self" { "Self_" } else { &name };
    let module = Module::from_protobuf_package_name(scope);
    let path = module.parts().chain([name]).collect::<Vec<_>>().join("::");
    let path: syn::Path = syn::parse_str(&path).map_err(|_| format!("it has no name for `{full_name}`"))?;
    Ok(quote!(#path))
}

fn full_name(scope: &str, name: &str) -> String {
    if scope.is_empty() { name.to_owned() } else { format!("{scope}.{name}") }
}

/// For each message and enum, the top-level declaration that holds it, and the types that it uses.
fn owners(files: &[FileDescriptorProto]) -> HashMap<String, (String, Vec<String>)> {
    let mut owners = HashMap::new();
    for file in files {
        for name in file.enum_type.iter().map(|each| full_name(file.package(), each.name())) {
            owners.insert(name.clone(), (name, Vec::new()));
        }
        for top in &file.message_type {
            let owner = full_name(file.package(), top.name());
            let mut open: Vec<(String, &DescriptorProto)> = vec![(owner.clone(), top)];
            while let Some((name, message)) = open.pop() {
                let nested: Vec<_> =
                    message.nested_type.iter().map(|each| (full_name(&name, each.name()), each)).collect();
                let fields = message.field.iter().filter_map(|field| field.type_name().strip_prefix('.'));
                let uses = fields.map(str::to_owned).chain(nested.iter().map(|(name, _)| name.clone())).collect();
                owners.extend(
                    message.enum_type.iter().map(|each| (full_name(&name, each.name()), (owner.clone(), Vec::new()))),
                );
                owners.insert(name, (owner.clone(), uses));
                open.extend(nested);
            }
        }
    }
    owners
}

/// Keeps the top-level declarations that `wanted` reaches, and no services.
fn prune(files: &mut [FileDescriptorProto], mut wanted: Vec<String>) {
    let owners = owners(files);
    let mut reached = HashSet::new();
    while let Some(name) = wanted.pop() {
        if let Some((owner, uses)) = owners.get(&name).filter(|_| reached.insert(name.clone())) {
            wanted.extend(uses.iter().chain([owner]).cloned());
        }
    }
    for file in files {
        let package = file.package().to_owned();
        file.message_type.retain(|each| reached.contains(&full_name(&package, each.name())));
        file.enum_type.retain(|each| reached.contains(&full_name(&package, each.name())));
        file.message_type.iter_mut().for_each(relax);
        file.service.clear();
    }
}

/// prost's `Default` recurses forever for a message that requires itself. An optional field encodes the same.
fn relax(message: &mut DescriptorProto) {
    let messages = message.field.iter_mut().filter(|field| field.r#type() == Type::Message);
    messages.filter(|field| field.label() == Label::Required).for_each(|field| field.set_label(Label::Optional));
    message.nested_type.iter_mut().for_each(relax);
}

/// The paths from a message through singular fields. One that comes back to a message ends there.
fn count_paths<'m>(model: &'m Model, id: &'m TypeId, counts: &mut HashMap<&'m TypeId, usize>) -> usize {
    let Kind::Record(record) = &model.types[id].kind else { return 0 };
    if let Some(count) = counts.get(id) {
        return *count;
    }
    counts.insert(id, 0);
    let singular = record.fields.iter().filter(|field| field.proto.is_some()).filter_map(|field| match &field.ty {
        model::Type::Named(id) => Some(id),
        _ => None,
    });
    let count = singular.fold(1, |sum: usize, inner| sum.saturating_add(count_paths(model, inner, counts)));
    counts.insert(id, count);
    count
}
