//! Makes one type of each concept that the schemas spell out in several places.
//!
//! A CRD has no definitions, so it repeats a label selector wherever one is used. Each such place
//! starts as a type of its own. Then, in this order:
//!
//! 1. [`kubernetes`]: a copy of one of Kubernetes' types becomes that type.
//! 2. [`named`]: a copy of a type that the schema names becomes that type.
//! 3. [`join`]: the places that are left become one type for each structure.
//!
//! Only the types are shared. Each place keeps its own rule, so `validate` stays exact.

mod fit;
mod homes;
mod join;
mod kubernetes;
mod named;
mod rules;
mod standard;
mod structure;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::{
    config::Config,
    diagnostic::Diagnostics,
    lookup,
    model::{Alias, Kind, Model, Type, TypeDef, TypeId},
};

pub fn run(model: &mut Model, config: &Config, diagnostics: &mut Diagnostics) {
    let mut unnamed = Unnamed::of(model, config);
    rules::join_equal(model);
    kubernetes::run(model, &mut unnamed, config, diagnostics);
    named::run(model, &mut unnamed);
    join::run(model, &unnamed, config);
    model.mark_recursive_aliases();
}

/// The unnamed types, which may be replaced by shared ones.
struct Unnamed {
    ids: BTreeSet<TypeId>,
    /// Those that the config has settings for. They do not become a named type, since the settings would then apply to
    /// that.
    configured: HashSet<TypeId>,
}

impl Unnamed {
    fn of(model: &Model, config: &Config) -> Self {
        let (mut configured, mut apart) = (HashSet::new(), HashSet::new());
        for (name, settings) in &config.types {
            let is_apart = settings.apart || settings.rust.is_some() || settings.typescript.is_some();
            if is_apart { &mut apart } else { &mut configured }.extend(lookup::find(model, name).cloned());
        }
        let is_unnamed = |def: &TypeDef| {
            let is_mere_name = matches!(def.kind, Kind::Alias(Alias { recursive: false, .. }));
            !def.naming.places.is_empty() && def.proto_name.is_none() && def.resource.is_none() && !is_mere_name
        };
        let ids = model.types.iter().filter(|(id, def)| is_unnamed(def) && !apart.contains(*id));
        Self { ids: ids.map(|(id, _)| id.clone()).collect(), configured }
    }

    fn has(&self, id: &TypeId) -> bool {
        self.ids.contains(id)
    }

    /// Whether a type may become one that its schema names.
    fn may_take_name(&self, id: &TypeId) -> bool {
        self.has(id) && !self.configured.contains(id)
    }
}

/// The copies of named types that were found.
#[derive(Default)]
struct Copies {
    /// Each outermost copy, and the type that it becomes.
    outermost: BTreeMap<TypeId, TypeId>,
    /// Those and the types inside them, each with its counterpart.
    all: BTreeMap<TypeId, TypeId>,
}

impl Copies {
    /// Replaces each copy with its named type, and records it in that type's `stands_for`.
    fn apply(self, model: &mut Model, unnamed: &mut Unnamed) {
        let (aliased, replaced): (BTreeMap<_, _>, _) =
            self.outermost.into_iter().partition(|(id, _)| keeps_name(&model.types[id]));
        for (id, target) in aliased {
            unnamed.ids.remove(&id);
            model.types.entry(id).and_modify(|def| def.kind = alias_of(target));
        }
        model.redirect(&replaced);

        let kept = model.types.iter().filter(|(id, def)| !unnamed.has(id) || keeps_name(def)).map(|(id, _)| id);
        let roots = kept.chain(model.entries.iter().filter_map(|entry| entry.ty.named()));
        let reached = model.reached(roots.cloned(), |_| false);
        unnamed.ids.retain(|id| reached.contains(id));
        model.types.retain(|id, _| reached.contains(id));
        for (id, target) in self.all.into_iter().filter(|(id, _)| !reached.contains(id)) {
            model.types.entry(target).and_modify(|def| def.stands_for.push(id));
        }
    }
}

fn keeps_name(def: &TypeDef) -> bool {
    def.naming.places.iter().any(|place| place.keeps_name)
}

fn alias_of(target: TypeId) -> Kind {
    Kind::Alias(Alias { ty: Type::Named(target), recursive: false })
}
