//! Makes a union from an outline's variants.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    ids::Ids,
    labels::{Labeller, VariantLabel},
    site::Site,
    tags::{Objects, Tag},
};
use crate::{
    model::{Type, TypeId, Union, Variant},
    read::json_schema::{
        form::{Leaf, LeafShape},
        graph::Graph,
        outline::{Outline, Outliner},
    },
};

/// All that is known of a union before its variants have types.
pub struct UnionDraft<'a> {
    graph: &'a Graph,
    outline: &'a Outline,
    tag: Option<Tag>,
    is_tag_decisive: bool,
    labels: Vec<Vec<VariantLabel>>,
}

impl<'a> UnionDraft<'a> {
    pub fn new<'g: 'a>(graph: &'g Graph, outliner: &mut Outliner<'g>, ids: &Ids<'g>, outline: &'a Outline) -> Self {
        let mut objects = Objects::new();
        for (index, leaf) in outline.variants.iter().enumerate() {
            if let LeafShape::Object(parts) = &leaf.shape {
                objects.insert(index, outliner.members(parts));
            }
        }
        let tag = Tag::find(graph, outline, &objects);
        let is_tag_decisive = !outline.has_other && tag.as_ref().is_some_and(|tag| tag.is_decisive(&objects));
        let labels = Labeller { graph, outliner, ids }.propose(outline, &objects, tag.as_ref());
        Self { graph, outline, tag, is_tag_decisive, labels }
    }

    /// The union, with each type once; fewer than two variants are no union. It comes with the
    /// variants that have a tag, each with the member that holds it.
    pub fn finish(self, site: &Site, type_of: impl FnMut(&Leaf, &Site) -> Type) -> (Union, Vec<(TypeId, String)>) {
        let mut variants = self.variants(site, type_of);
        let Some(Tag { member, .. }) = self.tag else { return (Union { tag: None, variants }, Vec::new()) };
        let tagged = variants.iter().filter(|variant| !variant.tags.is_empty());
        let tagged = tagged.filter_map(|variant| Some((variant.ty.named()?.clone(), member.clone()))).collect();
        for variant in &mut variants {
            let mut seen = HashSet::new();
            variant.tags.retain(|value| self.is_tag_decisive && seen.insert(value.clone()));
        }
        (Union { tag: self.is_tag_decisive.then_some(member), variants }, tagged)
    }

    /// See [`Variant::fallback`].
    fn fallback(&self, index: usize) -> Option<Vec<Value>> {
        let tag =
            self.tag.as_ref().filter(|_| self.is_tag_decisive && self.graph.options.level.variants_know_their_tags)?;
        let has_no_tags = matches!(self.outline.variants[index].shape, LeafShape::Object(_))
            && tag.values.get(&index).is_none_or(Vec::is_empty);
        let own = tag.fallback.iter().filter(|(at, _)| *at == index).flat_map(|(_, own)| own.iter().cloned());
        has_no_tags.then(|| own.collect())
    }

    fn variants(&self, site: &Site, mut type_of: impl FnMut(&Leaf, &Site) -> Type) -> Vec<Variant> {
        let mut variants: IndexMap<Type, Variant> = IndexMap::new();
        let (mut names, mut fallback) = (HashSet::new(), None);
        for (index, (leaf, labels)) in self.outline.variants.iter().zip(&self.labels).enumerate() {
            let tags = self.tag.as_ref().and_then(|tag| tag.values.get(&index)).cloned().unwrap_or_default();
            let label = labels.iter().find(|label| !names.contains(label.text())).unwrap_or(&labels[0]);
            let node = leaf.branch.filter(|branch| !self.graph[*branch].is_named());
            let mut inner = match label {
                VariantLabel::Given(name) => site.member(name, node.unwrap_or(site.node)),
                VariantLabel::Kind(name) => site.variant(name, node.unwrap_or(site.node)),
            };
            inner.has_own_text = node.is_some();
            let ty = type_of(leaf, &inner);
            if self.tag.as_ref().and_then(|tag| tag.fallback.as_ref()).is_some_and(|(at, _)| *at == index) {
                fallback = Some(ty.clone());
            }
            let variant = variants.entry(ty.clone()).or_insert_with(|| {
                names.insert(label.text().to_owned());
                let doc = node.and_then(|node| self.graph[node].notes.description.clone()).unwrap_or_default();
                Variant { doc, tags: tags.clone(), fallback: self.fallback(index), ..variant(label.text(), ty) }
            });
            // A variant with no tags takes what no other does, so it needs none from others of its type.
            if !variant.tags.is_empty() {
                variant.tags.extend(tags);
            }
        }
        // A value with no tag is tried on the variants in order.
        if let Some(position) = fallback.and_then(|ty| variants.get_index_of(&ty)) {
            variants.move_index(position, 0);
        }
        if self.outline.has_other {
            variants.insert(Type::Any, variant("Other", Type::Any));
        }
        variants.into_values().collect()
    }
}

fn variant(name: &str, ty: Type) -> Variant {
    Variant { name: name.to_owned(), ty, tags: Vec::new(), fallback: None, doc: String::new() }
}
