//! Finds the member whose value tells the objects of a union apart.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
};

use indexmap::IndexMap;
use serde_json::Value;

use super::discriminator;
use crate::{
    model::{Alias, Kind, Type, TypeDef, TypeId},
    read::json_schema::{
        graph::Graph,
        outline::{Members, Outline},
    },
};

/// The objects among an outline's variants, by position.
pub type Objects = IndexMap<usize, Rc<Members>>;

/// A member whose constants differ between variants.
pub struct Tag {
    pub member: String,
    /// By the variant's position.
    pub values: HashMap<usize, Vec<Value>>,
    /// The variant that takes every other value, and the values that stand for that variant itself.
    pub fallback: Option<(usize, Vec<Value>)>,
}

impl Tag {
    pub fn find(graph: &Graph, outline: &Outline, objects: &Objects) -> Option<Self> {
        discriminator::tag(graph, outline, objects).or_else(|| constant_tag(objects))
    }

    /// Whether its value is enough to choose a variant. It is not if some variant has no constant
    /// there, and so may take any value.
    pub fn is_decisive(&self, objects: &Objects) -> bool {
        objects.iter().all(|(index, members)| {
            self.values.contains_key(index)
                || (members.is_closed && members.rests.is_empty() && !members.named.contains_key(&self.member))
        })
    }
}

/// The member whose constants best tell the objects apart.
fn constant_tag(objects: &Objects) -> Option<Tag> {
    let mut candidates: IndexMap<&str, HashMap<usize, Vec<Value>>> = IndexMap::new();
    for (index, members) in objects.iter().filter(|_| objects.len() > 1) {
        for (name, member) in &members.named {
            if let Some(constants) = member.form.constants().filter(|constants| !constants.is_empty()) {
                candidates.entry(name).or_default().insert(*index, constants);
            }
        }
    }
    let score = |name: &str, values: &HashMap<usize, Vec<Value>>| {
        let distinct = values.values().collect::<HashSet<_>>().len();
        let required = values.keys().filter(|index| objects[*index].named[name].is_required).count();
        (distinct > 1).then_some((values.len(), distinct, required))
    };
    let scored = candidates.into_iter().filter_map(|(name, values)| Some((score(name, &values)?, name, values)));
    let (_, member, values) = scored.min_by_key(|(score, ..)| Reverse(*score))?;
    Some(Tag { member: member.to_owned(), values, fallback: None })
}

/// Closes each enum of one value that is a variant's tag, so that the generated types can be told apart by it too.
pub fn close_tags(types: &mut BTreeMap<TypeId, TypeDef>, tagged: &[(TypeId, String)]) {
    let behind_aliases = |types: &BTreeMap<TypeId, TypeDef>, id: &TypeId| {
        let next = |id: &TypeId| match &types.get(id)?.kind {
            Kind::Alias(Alias { ty: Type::Named(target), .. }) => Some(target.clone()),
            _ => None,
        };
        std::iter::successors(Some(id.clone()), next).take(types.len()).last()
    };
    let tag_type = |types: &BTreeMap<TypeId, TypeDef>, variant: &TypeId, member: &str| {
        let Kind::Record(record) = &types.get(&behind_aliases(types, variant)?)?.kind else { return None };
        let Type::Named(id) = &record.fields.iter().find(|field| field.name == member)?.ty else { return None };
        behind_aliases(types, id)
    };
    for (variant, member) in tagged {
        if let Some(def) = tag_type(types, variant, member).and_then(|id| types.get_mut(&id))
            && let Kind::Enum(constants) = &mut def.kind
        {
            constants.closed |= constants.values.len() == 1;
        }
    }
}
