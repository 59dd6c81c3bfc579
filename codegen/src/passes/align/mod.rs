//! Pairs each protobuf type with the JSON Schema definition that describes it, by giving both one id.

mod gateway;
pub mod likeness;
mod spelling;
pub mod suggest;

use std::collections::{BTreeMap, HashSet};

use self::spelling::{Prefixes, is_kubernetes};
use crate::{
    config::Config,
    diagnostic::Diagnostics,
    model::{Model, Package, TypeDef, TypeId},
};

/// What [`run`] found besides the pairs that now have equal ids.
#[derive(Default)]
pub struct Aligned {
    /// Second definitions of a type that has one already. Each comes with that type's id, which its users now refer to.
    pub others: Vec<(TypeId, TypeId)>,
    /// The definitions whose keys were taken from a .proto file, as a gRPC gateway's are.
    pub from_gateways: HashSet<TypeId>,
}

impl Aligned {
    /// Each definition that describes a protobuf type, and that type.
    pub fn pairs(&self, json: &Model, proto: &Model) -> Vec<(TypeId, TypeId)> {
        let same = proto.types.keys().filter(|id| json.types.contains_key(*id)).map(|id| (id.clone(), id.clone()));
        same.chain(self.others.iter().filter(|(_, id)| proto.types.contains_key(id)).cloned()).collect()
    }
}

pub fn run(json: &mut Model, proto: &mut Model, config: &Config, diagnostics: &mut Diagnostics) -> Aligned {
    let (level, prefixes) = (config.level(), Prefixes::new(json, config));
    spelling::respell(proto, json, &prefixes, level);

    // Some definitions have keys in protobuf's spelling, such as `k8s.io.`. They get the usual spelling too.
    let has_kubernetes = proto.types.keys().any(is_kubernetes);
    let respelled = json.types.iter().filter(|(_, def)| def.naming.depth == 0).filter_map(|(id, def)| {
        let (Package::Dotted(package), new) = (&def.package, TypeId::new(prefixes.respell(id.as_str()))) else {
            return None;
        };
        let moves = match is_kubernetes(id) {
            true => has_kubernetes || level.merges_more_names,
            false => proto.types.contains_key(&new) && level.merges_more_names,
        };
        (moves && new != *id).then(|| Move {
            from: id.clone(),
            to: new,
            package: Package::Dotted(prefixes.respell(package)),
        })
    });
    let mut moves: Vec<Move> = respelled.collect();
    if level.merges_more_names {
        moves.extend(gateway::pair(json, proto, config, diagnostics));
    }
    let mut aligned = apply(json, moves);
    aligned.from_gateways.extend(gateway::definitions(json, proto).cloned());
    suggest::report(json, proto, config, diagnostics);
    aligned
}

/// A definition that is to be known by another id.
struct Move {
    from: TypeId,
    to: TypeId,
    package: Package,
}

fn apply(json: &mut Model, moves: Vec<Move>) -> Aligned {
    let (mut aligned, mut ids) = (Aligned::default(), BTreeMap::new());
    for Move { from, to, package } in moves {
        let Some(mut def) = json.types.remove(&from) else { continue };
        let inside = format!("{from}/");
        let parts = json.types.range_mut(TypeId::new(inside.as_str())..);
        for (_, part) in parts.take_while(|(id, _)| id.as_str().starts_with(&inside)) {
            part.package = package.clone();
        }
        let id = if json.types.contains_key(&to) { from.clone() } else { to.clone() };
        if id == from {
            // Nothing refers to it any more. Marked as an inline type, it is dropped after the merge.
            def.naming.depth = 1;
            aligned.others.push((from.clone(), to.clone()));
        }
        aligned.from_gateways.extend(def.resource.is_none().then(|| id.clone()));
        json.types.insert(id, TypeDef { package, ..def });
        ids.insert(from, to);
    }
    json.redirect(&ids);
    aligned
}
