//! A gRPC method breaks when the bytes of anything that its messages reach do.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{
    Comparison,
    change::{Break, Changes, Detail},
    pairs::{self, Matching},
};
use crate::model::{Field, Kind, TypeId};

/// This comes after the changes to types.
pub fn compare(comparison: &Comparison<'_>, changes: &mut Changes) {
    let holders = holders(comparison);
    let broken = |is_breaking| {
        let ids =
            changes.with_changed_bytes(is_breaking).filter_map(|id| Some(comparison.new.types.get_key_value(id)?.0));
        causes(&holders, ids)
    };
    let (broken, at_risk) = (broken(true), broken(false));
    let services = Matching::of(&comparison.old.services, &comparison.new.services).by(|service| Some(&service.name));
    for (old, new) in services.both {
        for (_, method) in Matching::of(&old.methods, &new.methods).by(|method| Some(&method.name)).both {
            for (role, message) in [("request", &method.input), ("response", &method.output)] {
                let words =
                    |cause: &TypeId| format!("its {role} {} `{cause}`", if cause == message { "is" } else { "holds" });
                let detail = match (broken.get(message), at_risk.get(message)) {
                    (Some(cause), _) => {
                        Detail::new(format!("{}, whose bytes break", words(cause))).breaks([Break::Grpc])
                    }
                    (None, Some(cause)) => {
                        Detail::addition(format!("{}, which allows more", words(cause))).caveat_if(true, Break::Grpc)
                    }
                    (None, None) => continue,
                };
                changes.push(&new.name, Some(&method.name), detail);
            }
        }
    }
}

/// For each type, the messages that hold it in a field which old peers know too.
fn holders<'a>(comparison: &Comparison<'a>) -> HashMap<&'a TypeId, Vec<&'a TypeId>> {
    let mut holders: HashMap<_, Vec<_>> = HashMap::new();
    for (id, def) in &comparison.new.types {
        let before = comparison.pairs.backward.get(id).map(|old| &comparison.old.types[*old].kind);
        let on_wire = |field: &'a Field| field.proto.as_ref().and(field.ty.named());
        let held: Vec<&TypeId> = match (before, &def.kind) {
            (Some(Kind::Record(old)), Kind::Record(new)) => {
                pairs::fields(old, new).both.into_iter().filter_map(|(_, field)| on_wire(field)).collect()
            }
            (_, Kind::Record(new)) => new.fields.iter().filter_map(on_wire).collect(),
            _ => def.uses().collect(),
        };
        held.into_iter().collect::<HashSet<_>>().into_iter().for_each(|each| holders.entry(each).or_default().push(id));
    }
    holders
}

/// Each type that reaches one of these, with the nearest that it reaches.
fn causes<'a>(
    holders: &HashMap<&'a TypeId, Vec<&'a TypeId>>,
    changed: impl Iterator<Item = &'a TypeId>,
) -> HashMap<&'a TypeId, &'a TypeId> {
    let (mut causes, mut pending) = (HashMap::new(), changed.map(|id| (id, id)).collect::<VecDeque<_>>());
    while let Some((id, cause)) = pending.pop_front() {
        if !causes.contains_key(id) {
            causes.insert(id, cause);
            pending.extend(holders.get(id).into_iter().flatten().map(|holder| (*holder, cause)));
        }
    }
    causes
}
