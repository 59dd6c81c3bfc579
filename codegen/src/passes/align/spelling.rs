//! Gives each protobuf type the id that its JSON Schema definition has, or would have.

use std::collections::{BTreeMap, HashMap};

use super::likeness::fits_builtin;
use crate::{
    config::Config,
    kubernetes,
    level::Level,
    model::{Kind, Model, Package, TypeId},
};

/// Respells the ids and packages of `proto`, so that two types are to be merged if their ids are equal.
pub fn respell(proto: &mut Model, json: &Model, prefixes: &Prefixes, level: Level) {
    let mut ids: HashMap<TypeId, TypeId> = HashMap::new();
    let mut types = BTreeMap::new();
    let mut remaining = std::mem::take(&mut proto.types);
    while let Some((old, mut def)) = remaining.pop_first() {
        let mut id = TypeId::new(prefixes.respell(old.as_str()));
        if remaining.contains_key(&id) || types.contains_key(&id) {
            // Two messages are never one type: each has its own name on the wire.
            id = old.clone();
        } else {
            prefixes.respell_package(&mut def.package);
        }
        // A definition may have the name of a well-known type and describe other JSON, which must still decode. The two
        // then stay apart, and the builtin's id gets a leading dot.
        if let Kind::Builtin(builtin) = def.kind
            && json.types.contains_key(&id)
            && !is_kubernetes(&id)
            && !(level.merges_more_names && fits_builtin(json, &id, builtin))
        {
            id = TypeId::new(format!(".{id}"));
            def.naming.candidates.push(format!("Proto {}", def.naming.candidates[0]));
            def.naming.depth = 1;
        }
        ids.insert(old, id.clone());
        types.insert(id, def);
    }
    proto.types = types;

    proto.services.iter_mut().for_each(|service| prefixes.respell_package(&mut service.package));
    let methods = proto.services.iter_mut().flat_map(|service| &mut service.methods);
    let parts = proto.types.values_mut().flat_map(|def| def.parts_mut());
    let named = parts.chain(proto.entries.iter_mut().map(|entry| &mut entry.ty)).filter_map(|ty| ty.named_mut());
    for id in named.chain(methods.flat_map(|method| [&mut method.input, &mut method.output])) {
        *id = ids[id].clone();
    }
}

pub fn is_kubernetes(id: &TypeId) -> bool {
    kubernetes::has_prefix(id.as_str())
}

/// The config's pairs of prefixes, each as what protobuf says and what JSON Schema says.
pub struct Prefixes(Vec<(String, String)>);

impl Prefixes {
    pub fn new(json: &Model, config: &Config) -> Self {
        let in_json = |prefix: &str| json.types.keys().any(|id| id.as_str().starts_with(prefix));
        let pairs = config.same_prefix.iter().filter_map(|pair| {
            let [a, b] = pair.each_ref().map(|prefix| format!("{}.", prefix.trim_end_matches('.')));
            if in_json(&a) { Some((b, a)) } else { in_json(&b).then_some((a, b)) }
        });
        let mut pairs: Vec<(String, String)> = pairs.collect();
        pairs.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        Self(pairs)
    }

    pub fn respell(&self, name: &str) -> String {
        let dotted = format!("{name}.");
        let paired = self.0.iter().find_map(|(from, to)| Some(format!("{to}{}", dotted.strip_prefix(from)?)));
        paired.map_or_else(|| kubernetes::openapi_spelling(name), |name| name.trim_end_matches('.').to_owned())
    }

    fn respell_package(&self, package: &mut Package) {
        if let Package::Dotted(name) = package {
            *name = self.respell(name);
        }
    }
}
