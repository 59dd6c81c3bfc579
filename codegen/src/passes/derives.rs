//! Decides which Rust types derive `Copy`, `Eq`, `Hash`, `Ord` and `JsonSchema`.
//!
//! A type can derive one of these only if every type inside it does. So a missing trait spreads outwards, to the types
//! that hold it, and a trait that the config asks for spreads inwards.

use std::collections::HashMap;

use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    kubernetes::kube_rs,
    model::{Builtin, Kind, Model, Scalar, Type, TypeDef, TypeId},
    plan::rust::{RustTable, RustType, Traits},
};

const EQUALITY: Traits = Traits::Eq.union(Traits::Hash);
const ORDER: Traits = Traits::PartialOrd.union(Traits::Ord);

type ByType<'a> = HashMap<&'a TypeId, Traits>;

pub fn run(model: &Model, table: &mut RustTable, config: &Config, diagnostics: &mut Diagnostics) {
    let more = config.level().derives_more;
    let unasked = match (more, config.is_included) {
        (true, _) => EQUALITY | Traits::Copy,
        (false, false) => EQUALITY,
        // The output is a module of the user's crate, which may implement these traits itself.
        (false, true) => Traits::empty(),
    };
    let generated = || model.types.iter().filter(|(id, _)| table.types[*id].mapped.is_none());
    let edges: Vec<_> = generated().flat_map(|(id, def)| def.uses().map(move |used| (id, used))).collect();
    let reversed: Vec<_> = edges.iter().map(|(holder, held)| (*held, *holder)).collect();
    let each = |of: &dyn Fn(&TypeDef, &RustType) -> Traits| -> ByType<'_> {
        model.types.iter().map(|(id, def)| (id, of(def, &table.types[id]))).collect()
    };

    // A mapped type is trusted to have what the config asks for, and nothing else.
    let lacked = spread(
        each(&|def, row| if row.mapped.is_some() { lacks_mapped(row) } else { lacks(def, row) }),
        &reversed,
        Traits::all(),
    );
    let unsure = spread(
        each(&|_, row| if row.mapped.is_some() { Traits::all() } else { in_attributes(row) }),
        &reversed,
        Traits::all(),
    );
    let asked = spread(
        each(&|_, row| asked(row)),
        &edges,
        if more { Traits::all() - Traits::Copy } else { Traits::JsonSchema },
    );

    let mut refused = Vec::new();
    for (id, def) in &model.types {
        let Some(row) = table.types.get_mut(id).filter(|row| row.mapped.is_none()) else { continue };
        let always = if let Kind::Enum(_) = def.kind { EQUALITY | Traits::Copy } else { Traits::empty() };
        row.traits = (asked[id] | always | (unasked - unsure[id])) - lacked[id] - in_attributes(row);
        let is_declared =
            !matches!(&def.kind, Kind::Builtin(_)) && !matches!(&def.kind, Kind::Alias(alias) if !alias.recursive);
        refused.extend((asked[id] & lacked[id]).iter_names().filter(|_| is_declared).map(|(name, _)| (name, id, def)));
    }
    refused.sort_by_key(|(name, ..)| *name);
    for group in refused.chunk_by(|one, other| one.0 == other.0) {
        let (name, id, def) = group[0];
        let others = if group.len() > 1 { format!(" or for {} other types", group.len() - 1) } else { String::new() };
        let help = "a type can derive it only if every type in it does; look for floats, JSON values and mapped types";
        diagnostics.push(Diagnostic::note(&def.origin, format!("`{name}` is not derived for `{id}`{others}"), help));
    }
}

/// Passes some of each type's traits along the edges, until nothing changes.
fn spread<'a>(mut traits: ByType<'a>, edges: &[(&'a TypeId, &'a TypeId)], which: Traits) -> ByType<'a> {
    let mut next: HashMap<&TypeId, Vec<&TypeId>> = HashMap::new();
    edges.iter().for_each(|(from, to)| next.entry(from).or_default().push(to));
    let mut pending: Vec<&TypeId> = traits.keys().copied().collect();
    while let Some(from) = pending.pop() {
        let passed = traits[from] & which;
        for to in next.get(from).into_iter().flatten() {
            if let Some(known) = traits.get_mut(to).filter(|known| !known.contains(passed)) {
                *known |= passed;
                pending.push(to);
            }
        }
    }
    traits
}

fn asked(row: &RustType) -> Traits {
    let asked: Traits = row.derives.iter().map(|path| Traits::of_path(path)).collect();
    if asked.contains(Traits::Ord) { asked | Traits::PartialOrd | Traits::Eq } else { asked }
}

/// The traits that the config's attributes derive, perhaps under a condition.
fn in_attributes(row: &RustType) -> Traits {
    let deriving = row.attributes.iter().filter(|text| text.contains("derive"));
    deriving.flat_map(|text| text.split(|each: char| !each.is_alphanumeric())).filter_map(Traits::from_name).collect()
}

fn lacks_mapped(row: &RustType) -> Traits {
    let is_metadata = row.mapped.as_deref().is_some_and(kube_rs::is_metadata);
    if is_metadata { EQUALITY | ORDER | Traits::Copy } else { Traits::empty() }
}

/// The traits that a type cannot derive, even if all the named types in it do.
fn lacks(def: &TypeDef, row: &RustType) -> Traits {
    let own = match &def.kind {
        Kind::Enum(values) if values.is_copy() => Traits::empty(),
        Kind::Union(_) if !row.members.iter().any(|member| member.boxed) => Traits::empty(),
        Kind::Alias(alias) if !alias.recursive => Traits::empty(),
        Kind::Builtin(Builtin::NullValue) => ORDER,
        Kind::Builtin(Builtin::Struct | Builtin::Value | Builtin::ListValue) => EQUALITY | ORDER | Traits::Copy,
        Kind::Builtin(Builtin::Wrapper(scalar)) if scalar.is_float() => EQUALITY | ORDER | Traits::Copy,
        Kind::Builtin(builtin) if !builtin.is_kubernetes() => ORDER | Traits::Copy,
        _ => Traits::Copy,
    };
    let layers = def.parts().into_iter().flat_map(|ty| std::iter::successors(Some(ty), |ty| ty.inner()));
    layers.map(layer_lacks).chain([own]).collect()
}

fn layer_lacks(ty: &Type) -> Traits {
    match ty {
        Type::Any | Type::Loose(_) => ORDER | Traits::Copy,
        Type::Scalar(scalar) if scalar.is_float() => EQUALITY | Traits::Ord,
        Type::Scalar(scalar) if scalar.range().is_some() || *scalar == Scalar::Bool => Traits::empty(),
        Type::Scalar(_) | Type::List(_) | Type::Map(..) => Traits::Copy,
        Type::Null | Type::Nullable(_) | Type::Named(_) => Traits::empty(),
    }
}
