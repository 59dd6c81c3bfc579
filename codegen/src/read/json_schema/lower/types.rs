//! The type of a term, and of each of its leaves.

use std::{cmp::Reverse, collections::HashSet};

use super::{Identity, Job, Lowerer, plan::Plan, record::Layout, site::Site};
use crate::{
    kubernetes::extensions,
    model::{Alias, Builtin, Enum, EnumValue, Kind, Package, Scalar, Type, TypeDef, TypeId},
    read::json_schema::{
        form::{Leaf, Parts, Shape, Strings, Term},
        graph::NodeId,
    },
    source::MAX_DEPTH,
};

/// What a plan comes to: an existing type, or a new one that still needs a name.
pub enum Core {
    Type(Type),
    Union(Kind),
}

impl Core {
    pub fn into_kind(self) -> Kind {
        match self {
            Core::Type(ty) => Kind::Alias(Alias { ty, recursive: false }),
            Core::Union(kind) => kind,
        }
    }
}

impl Lowerer<'_> {
    /// The type of a place that holds a term. `site` says where new types go, given their schema.
    pub(super) fn type_of(&mut self, term: Term, site: impl FnOnce(NodeId) -> Site) -> Type {
        let plan = self.plan_of(term);
        let core = match self.named_like(self.forms.of(term).same_as, &plan) {
            Some(named) => named,
            None if plan.variants.is_empty() => plan.fallback(),
            None => match self.inline.get(&term) {
                Some(known) => known.clone(),
                None => {
                    let mut site = site(self.forms.source(term));
                    site.has_own_text = self.forms.is_written(term);
                    self.inline_type(term, &plan, site)
                }
            },
        };
        plan.wrap(core)
    }

    /// A named schema's type, if it serves for a plan with the same core.
    pub(super) fn named_like(&mut self, named: Option<NodeId>, plan: &Plan) -> Option<Type> {
        let named = named?;
        plan.can_reuse(&self.plan_of(named.into())).then(|| Type::Named(self.ids[&named].clone()))
    }

    fn inline_type(&mut self, term: Term, plan: &Plan, site: Site) -> Type {
        // A list that holds itself, with no record on the way, needs a name to do so.
        if let Some((outer, id)) = self.unfinished.get(&term).cloned() {
            let id = id.unwrap_or_else(|| self.claim_id(&outer));
            self.unfinished.insert(term, (outer, Some(id.clone())));
            return Type::Named(id);
        }
        if self.unfinished.len() > MAX_DEPTH {
            self.forms.abandoned.insert(site.node);
            return Type::Any;
        }
        self.unfinished.insert(term, (site.clone(), None));
        let known = self.definitions.len();
        let core = self.core(plan, &site);
        let ty = match (core, self.unfinished.remove(&term).and_then(|(_, id)| id)) {
            (Core::Type(ty), None) => ty,
            (core, id) => {
                let id = id.unwrap_or_else(|| self.claim_id(&site));
                self.define(id.clone(), &site, core.into_kind());
                Type::Named(id)
            }
        };
        if let (Type::Named(id), Some((last, ..))) = (&ty, self.definitions[known..].last())
            && id == last
            && self.forms.is_written(term)
        {
            self.sources.entry(id.clone()).or_insert(site.node);
        }
        self.inline.insert(term, ty.clone());
        ty
    }

    pub(super) fn core(&mut self, plan: &Plan, site: &Site) -> Core {
        match &plan.variants[..] {
            [] => Core::Type(plan.fallback()),
            [only] if !plan.has_other => Core::Type(self.leaf_type(only, plan, site)),
            _ => {
                let mut union = self.union(plan, site);
                if union.variants.len() == 1 {
                    Core::Type(union.variants.remove(0).ty)
                } else {
                    Core::Union(Kind::Union(union))
                }
            }
        }
    }

    pub(super) fn leaf_type(&mut self, leaf: &Leaf, plan: &Plan, site: &Site) -> Type {
        let has_others = matches!(&leaf.shape, Shape::Number(number) if number.has_others);
        if let Some(named) = leaf.named.filter(|_| !has_others) {
            let own = self.plan_of(named.into());
            if own.variants.len() == 1 && !own.has_other {
                return Type::Named(self.ids[&named].clone());
            }
        }
        match &leaf.shape {
            Shape::Null => Type::Null,
            Shape::Bool(_) => Type::Scalar(Scalar::Bool),
            Shape::Number(number) if !number.is_integer || (has_others && !plan.has_other) => {
                Type::Scalar(Scalar::Double)
            }
            Shape::Number(number) => {
                let plain = if self.kubernetes[site.owner.0] { Scalar::Int64 } else { Scalar::Integer };
                Type::Scalar(number.width.unwrap_or(plain))
            }
            Shape::String(strings) if strings.values.is_empty() => Type::Scalar(Scalar::String),
            Shape::String(strings) => Type::Named(self.enumeration(strings, site)),
            Shape::Builtin(builtin) => Type::Named(self.builtin(*builtin, site)),
            Shape::Array(parts) => {
                let layout = self.array_layout(parts);
                self.container(layout, parts, site)
            }
            Shape::Object(parts) => {
                let layout = self.object_layout(parts, site.is_kubernetes_definition());
                self.container(layout, parts, site)
            }
        }
    }

    fn container(&mut self, layout: Layout, parts: &Parts, site: &Site) -> Type {
        let identity = match &layout {
            Layout::Map(value) => return self.map(*value, parts, site),
            Layout::List(item) => return self.list(*item, site),
            Layout::Record(members) => self.record_identity(members, parts, site),
            Layout::Tuple(positions, rest) => Identity::Tuple(positions.clone(), *rest),
        };
        Type::Named(self.once(identity, site, |lowerer| {
            let owners: HashSet<NodeId> = parts.atoms.iter().map(|atom| lowerer.graph.top(*atom)).collect();
            let slot = lowerer.definitions.len();
            lowerer.queue.push(Reverse((owners.len(), slot)));
            lowerer.jobs.insert(slot, Job { layout, site: site.clone() });
            Kind::Record(Default::default())
        }))
    }

    fn enumeration(&mut self, strings: &Strings, site: &Site) -> TypeId {
        let identity = Identity::Enum(strings.source, strings.values.keys().cloned().collect(), strings.is_single());
        self.once(identity, site, |_| {
            // The type says what a lone value would.
            let doc = |doc: &String| if strings.values.len() > 1 { doc.clone() } else { String::new() };
            let value =
                |(name, text): (&String, _)| EnumValue { name: name.clone(), doc: doc(text), ..EnumValue::default() };
            Kind::Enum(Enum { values: strings.values.iter().map(value).collect(), closed: strings.is_constant })
        })
    }

    /// The type with an identity, defined at `site` if this is its first use.
    fn once(&mut self, identity: Identity, site: &Site, kind: impl FnOnce(&mut Self) -> Kind) -> TypeId {
        if let Some(id) = self.identities.get(&identity) {
            return id.clone();
        }
        let id = self.claim_id(site);
        let kind = kind(self);
        self.define(id.clone(), site, kind);
        self.identities.insert(identity, id.clone());
        id
    }

    /// A type of Kubernetes' that a schema describes in place.
    fn builtin(&mut self, builtin: Builtin, site: &Site) -> TypeId {
        let dotted = extensions::builtin_name(builtin);
        let id = TypeId::new(dotted);
        if self.identities.insert(Identity::Builtin(builtin), id.clone()).is_none() {
            let (package, name) = dotted.rsplit_once('.').unwrap_or_default();
            let def = TypeDef::new(
                Package::Dotted(package.to_owned()),
                name,
                Kind::Builtin(builtin),
                self.graph.origin(site.node),
            );
            self.implied.push((id.clone(), def));
        }
        id
    }
}
