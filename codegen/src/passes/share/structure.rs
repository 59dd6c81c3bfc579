//! The structure of a type: all that its code depends on, and nothing else.

use std::collections::BTreeMap;

use super::Unnamed;
use crate::{
    graph,
    model::{Kind, Model, Shape, TypeDef, TypeId},
};

/// One type's own structure, with a gap for each named type that it holds.
#[derive(PartialEq, Eq, Hash)]
pub struct Structure {
    /// It is the type's stored form, so that every fact of the model counts.
    pub text: String,
    /// What fills the gaps, in order.
    pub parts: Vec<TypeId>,
}

impl Structure {
    /// Leaves out doc text, defaults, deprecation, and the order of members and values.
    pub fn of(def: &TypeDef) -> Self {
        let mut kind = def.kind.clone();
        match &mut kind {
            Kind::Record(record) => {
                record.fields.iter_mut().for_each(|field| (field.default, field.deprecated) = (None, false));
                if record.shape == Shape::Object {
                    record.fields.sort_by(|one, other| one.name.cmp(&other.name));
                }
            }
            Kind::Enum(listed) => {
                listed.values.iter_mut().for_each(|value| value.deprecated = false);
                listed.values.sort_by(|one, other| one.name.cmp(&other.name));
            }
            Kind::Union(_) | Kind::Alias(_) | Kind::Builtin(_) => {}
        }
        let gaps = kind.parts_mut().into_iter().filter_map(|part| part.named_mut());
        let parts = gaps.map(|id| std::mem::replace(id, TypeId::new(""))).collect();
        Self { text: serde_json::to_string(&kind).expect("every key of a model is a string"), parts }
    }
}

/// Groups the unnamed types by structure. The named types inside them must be the very same.
pub fn alike(model: &Model, unnamed: &Unnamed) -> Vec<Vec<TypeId>> {
    let numbers: BTreeMap<&TypeId, usize> = unnamed.ids.iter().zip(0..).collect();
    let (labels, children): (Vec<Structure>, Vec<Vec<usize>>) = (unnamed.ids.iter())
        .map(|id| {
            let mut structure = Structure::of(&model.types[id]);
            let children = structure.parts.iter().filter_map(|part| numbers.get(part).copied()).collect();
            structure.parts.iter_mut().filter(|part| unnamed.has(part)).for_each(|part| *part = TypeId::new(""));
            (structure, children)
        })
        .unzip();
    let mut sets: BTreeMap<usize, Vec<TypeId>> = BTreeMap::new();
    for (id, class) in unnamed.ids.iter().zip(graph::classes(labels, &children)) {
        sets.entry(class).or_default().push(id.clone());
    }
    let mut sets: Vec<Vec<TypeId>> = sets.into_values().collect();
    sets.sort();
    sets
}
