//! Finds the types that have a value small enough to build.
//!
//! A record that requires itself has no value at all, and a few levels of records that each
//! require several of the next can have none of a useful size. And where the config maps a string to
//! another library's type, such as a URL, nothing says which strings that type reads.

use std::collections::HashMap;

use crate::{
    model::{Field, Kind, Presence, Scalar, Shape, Type, TypeId},
    plan::Plan,
};

/// How deep, and how many JSON values, a minimal sample may be. Decoders stop at 100 levels.
const MAX_DEPTH: usize = 40;
const MAX_SIZE: usize = 2_000;

/// The size of a minimal value of each type that has one.
pub struct Smallest<'m> {
    sizes: HashMap<&'m TypeId, usize>,
    /// The variant that each union's minimal value takes. It does not lead back to the union.
    variants: HashMap<&'m TypeId, usize>,
}

impl<'m> Smallest<'m> {
    pub fn new(plan: &'m Plan) -> Self {
        let mut known = Self { sizes: HashMap::new(), variants: HashMap::new() };
        let is_mapped_text = |id: &TypeId| {
            super::is_mapped(plan.get(id)) && *plan.resolve(&Type::Named(id.clone())) == Type::Scalar(Scalar::String)
        };
        let mut open: Vec<_> = plan.types.iter().filter(|(id, _)| !is_mapped_text(id)).collect();
        for _ in 0..MAX_DEPTH {
            let found: Vec<_> = open.iter().filter_map(|(id, def)| Some((*id, known.of_kind(&def.kind)?))).collect();
            for (id, (variant, size)) in found.into_iter().filter(|(_, (_, size))| *size <= MAX_SIZE) {
                known.sizes.insert(id, size);
                known.variants.insert(id, variant);
            }
            open.retain(|(id, _)| !known.sizes.contains_key(id));
        }
        known
    }

    pub fn has_value(&self, id: &TypeId) -> bool {
        self.sizes.contains_key(id)
    }

    pub fn variant(&self, union: &TypeId) -> usize {
        self.variants[union]
    }

    fn of_kind(&self, kind: &Kind) -> Option<(usize, usize)> {
        match kind {
            // It always has a case that is a scalar, a list or a map.
            Kind::Record(record) if record.shape == Shape::Choice => Some((0, 1)),
            Kind::Record(record) => {
                let required = record.fields.iter().filter(|field| is_required(field));
                Some((0, 1 + required.map(|field| self.of(&field.ty)).sum::<Option<usize>>()?))
            }
            Kind::Union(union) => {
                union.variants.iter().enumerate().find_map(|(index, variant)| Some((index, self.of(&variant.ty)?)))
            }
            Kind::Alias(alias) => Some((0, self.of(&alias.ty)?)),
            Kind::Enum(_) | Kind::Builtin(_) => Some((0, 1)),
        }
    }

    /// Lists and maps can be empty, and the other wrappers have a value of their own.
    fn of(&self, ty: &Type) -> Option<usize> {
        match ty {
            Type::Named(id) => self.sizes.get(id).copied(),
            _ => Some(1),
        }
    }
}

/// Whether some format refuses a value without this field.
pub fn is_required(field: &Field) -> bool {
    field.presence == Presence::Required || field.proto.as_ref().is_some_and(|proto| proto.required)
}
