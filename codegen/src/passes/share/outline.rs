//! The structure of a type: all that its code depends on, and nothing else.

use std::collections::BTreeMap;

use super::Unnamed;
use crate::{
    graph,
    model::{Kind, Model, Shape, TypeDef, TypeId},
};

/// One type's own structure, with a gap for each named type that it holds.
#[derive(PartialEq, Eq, Hash)]
pub struct Outline {
    /// It is the type's stored form, so that every fact of the model counts.
    pub text: String,
    /// What fills the gaps, in order.
    pub parts: Vec<TypeId>,
}

impl Outline {
    /// Text, defaults, deprecation and the order of members and values are no part of it.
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

/// The unnamed types, in sets of one structure. A type that the schema names is like no other.
pub fn alike(model: &Model, unnamed: &Unnamed) -> Vec<Vec<TypeId>> {
    let numbers: BTreeMap<&TypeId, usize> = unnamed.ids.iter().zip(0..).collect();
    let (labels, children): (Vec<Outline>, Vec<Vec<usize>>) = (unnamed.ids.iter())
        .map(|id| {
            let mut outline = Outline::of(&model.types[id]);
            let children = outline.parts.iter().filter_map(|part| numbers.get(part).copied()).collect();
            outline.parts.iter_mut().filter(|part| unnamed.has(part)).for_each(|part| *part = TypeId::new(""));
            (outline, children)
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
