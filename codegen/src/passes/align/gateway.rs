//! Pairs undotted OpenAPI keys with the protobuf types that a gRPC gateway wrote them for.
//!
//! A gateway joins the last parts of a type's full name: `shop.v1.Order` is `v1Order`, or `shopv1Order`
//! where that is taken. Other generators write `Order`, which is too little to go on without the config.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    Move,
    likeness::{are_alike, fits_builtin, is_opaque},
};
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    model::{Entry, Kind, Model, Package, Type, TypeId},
    source::Origin,
};

pub(super) fn pair(json: &Model, proto: &Model, config: &Config, diagnostics: &mut Diagnostics) -> Vec<Move> {
    let stated = stated_keys(proto, config);
    let mut pairs: BTreeMap<&TypeId, &TypeId> = BTreeMap::new();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for (entry, described, declared) in
        by_name(json, proto).into_iter().filter(|(entry, ..)| !stated.contains_key(&entry.name))
    {
        pairs.insert(described, declared);
        *counts.entry(entry.input.as_deref().unwrap_or_default()).or_default() += 1;
    }
    pairs.extend(undotted(json).filter_map(|(entry, id)| Some((id, *stated.get(&entry.name)?))));
    for (file, count) in counts {
        let types = if count == 1 { "a protobuf type".to_owned() } else { format!("{count} protobuf types") };
        let message = format!("{file} names {types} as a gRPC gateway does, so each is merged with its definition");
        diagnostics.push(Diagnostic::note(&Origin::default(), message, ""));
    }
    let step = |(from, to): (&TypeId, &TypeId)| Move {
        from: from.clone(),
        to: to.clone(),
        package: proto.types[to].package.clone(),
    };
    pairs.into_iter().map(step).collect()
}

/// The definitions that a gateway wrote and that were not renamed. A gateway's document is recognized by its error
/// types.
///
/// A project may put other definitions in the same file, so a dotted key must also be a full protobuf name.
pub(super) fn definitions<'a>(json: &'a Model, proto: &'a Model) -> impl Iterator<Item = &'a TypeId> {
    const ERRORS: [&str; 5] = ["runtime.Error", "runtimeError", "rpc.Status", "rpcStatus", "RpcStatus"];
    let errors = json.entries.iter().filter(|entry| ERRORS.iter().any(|end| entry.name.ends_with(end)));
    let files = errors.filter_map(|entry| entry.input.as_ref().or(json.types[entry.ty.named()?].naming.file.as_ref()));
    let files: HashSet<&String> = files.collect();
    let names: HashSet<&str> = proto.types.values().filter_map(|def| def.proto_name.as_deref()).collect();
    let written = json.types.iter().filter(move |(id, def)| {
        def.naming.file.as_ref().is_some_and(|file| files.contains(file))
            && (matches!(def.package, Package::File(_)) || names.contains(id.as_str()))
    });
    written.map(|(id, _)| id)
}

/// The definitions whose keys have no package.
pub(super) fn undotted(json: &Model) -> impl Iterator<Item = (&Entry, &TypeId)> {
    json.entries.iter().filter_map(|entry| {
        let (id, input) = (entry.ty.named()?, entry.input.as_ref()?);
        (id.as_str().strip_prefix(input.as_str())?.strip_prefix('#')? == entry.name).then_some((entry, id))
    })
}

/// The keys that `same-prefix` gives a package's types, by pairing the package with a prefix that has no dot.
fn stated_keys<'a>(proto: &'a Model, config: &Config) -> HashMap<String, &'a TypeId> {
    let both_ways = config.same_prefix.iter().flat_map(|[a, b]| [(a, b), (b, a)]);
    let mut keys = HashMap::new();
    for (prefix, package) in both_ways.filter(|(prefix, _)| !prefix.contains('.')) {
        for (id, def) in &proto.types {
            let (its_package, name) = def.proto_parts(id);
            if its_package == package.trim_end_matches('.') {
                keys.extend(["", "_"].map(|joint| (format!("{prefix}{}", name.replace('.', joint)), id)));
            }
        }
    }
    keys
}

/// Each definition whose key is a gateway's name for exactly one type that it looks like, with that type.
pub(super) fn by_name<'a>(json: &'a Model, proto: &'a Model) -> Vec<(&'a Entry, &'a TypeId, &'a TypeId)> {
    let mut keys: HashMap<String, Vec<&TypeId>> = HashMap::new();
    for (id, def) in &proto.types {
        let parts: Vec<&str> = def.proto_name.as_deref().unwrap_or_default().split('.').collect();
        for start in 0..parts.len() - 1 {
            keys.entry(parts[start..].concat()).or_default().push(id);
        }
    }
    let paired = undotted(json).filter_map(|(entry, described)| {
        let mut fitting = keys.get(&entry.name)?.iter().filter(|declared| fits(json, described, proto, declared));
        let only = *fitting.next()?;
        fitting.next().is_none().then_some((entry, described, only))
    });
    paired.collect()
}

fn fits(json: &Model, described: &TypeId, proto: &Model, declared: &TypeId) -> bool {
    match (&json.types[described].kind, &proto.types[declared].kind) {
        (_, Kind::Builtin(builtin)) => builtin.is_kubernetes() || fits_builtin(json, described, *builtin),
        (Kind::Enum(ours), Kind::Enum(theirs)) => {
            ours.values.iter().any(|value| theirs.values.iter().any(|each| each.name == value.name))
        }
        (_, Kind::Record(_)) if is_opaque(json, &Type::Named(described.clone())) => true,
        (Kind::Record(_), Kind::Record(_)) => are_alike(json, described, proto, declared),
        (_, Kind::Record(message)) => message.fields.len() == 1,
        _ => false,
    }
}
