//! Proposes names for the variants of a union.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    ids::Ids,
    tags::{Objects, Tag},
    words::is_name,
};
use crate::read::json_schema::{
    form::{Leaf, LeafShape, Term},
    graph::Graph,
    outline::{Container, Members, Outline, Outliner},
};

/// A variant's name.
pub enum VariantLabel {
    /// Something that the schema says about it.
    Given(String),
    /// Its kind.
    Kind(String),
}

impl VariantLabel {
    pub fn text(&self) -> &str {
        let (Self::Given(text) | Self::Kind(text)) = self;
        text
    }
}

pub struct Labeller<'a, 'g> {
    pub graph: &'g Graph,
    pub outliner: &'a mut Outliner<'g>,
    pub ids: &'a Ids<'g>,
}

impl Labeller<'_, '_> {
    /// For each of an outline's variants, the names that it could have, best first.
    pub fn propose(&mut self, outline: &Outline, objects: &Objects, tag: Option<&Tag>) -> Vec<Vec<VariantLabel>> {
        let counts = member_counts(objects);
        let of_variant = |(index, leaf)| {
            let tag = tag.map(|tag| (&*tag.member, tag.values.get(&index).map_or(&[][..], Vec::as_slice)));
            let mut labels = self.labels(outline, leaf, tag);
            if let Some(members) = objects.get(&index).filter(|_| objects.len() > 1) {
                labels.splice(labels.len() - 1..labels.len() - 1, distinctions(members, &counts));
            }
            labels
        };
        outline.variants.iter().enumerate().map(of_variant).collect()
    }

    /// The names that a variant has by itself. The last is its kind.
    fn labels(&mut self, outline: &Outline, leaf: &Leaf, tag: Option<(&str, &[Value])>) -> Vec<VariantLabel> {
        let mut given: Vec<String> = Vec::new();
        if let Some(branch) = leaf.branch {
            let title = self.graph[branch].notes.title.clone().filter(|title| is_name(title));
            given.extend(if self.graph[branch].is_named() { Some(self.ids.site(branch).name()) } else { title });
        }
        match tag {
            Some((_, [Value::String(value)])) if value.contains(char::is_alphabetic) => given.push(value.clone()),
            Some((member, [Value::Bool(true)])) => given.push(member.to_owned()),
            Some((member, [Value::Bool(false)])) => given.push(format!("not {member}")),
            Some((member, [value])) => {
                given.push(format!("{member} {}", value.as_str().map_or_else(|| value.to_string(), Into::into)))
            }
            Some((_, [Value::String(one), Value::String(other)])) => given.push(format!("{one} or {other}")),
            _ => {}
        }
        if let LeafShape::String(strings) = &leaf.shape {
            given.extend(strings.values.keys().filter(|value| strings.is_single() && is_name(value)).cloned());
        }
        let shares_kind =
            outline.variants.iter().filter(|other| other.shape.is_same_kind(&leaf.shape)).nth(1).is_some();
        let kind = self.kind_name(leaf, shares_kind);
        given.into_iter().map(VariantLabel::Given).chain([VariantLabel::Kind(kind)]).collect()
    }

    /// `List`, or with `in_detail`, `String list`.
    fn kind_name(&mut self, leaf: &Leaf, in_detail: bool) -> String {
        let container = match &leaf.shape {
            LeafShape::Null => return "Null".into(),
            LeafShape::Bool(_) => return "Bool".into(),
            LeafShape::Number(number) => return if number.is_integer { "Integer" } else { "Number" }.into(),
            LeafShape::String(strings) => return if strings.values.is_empty() { "String" } else { "Keyword" }.into(),
            LeafShape::Builtin(builtin) => return format!("{builtin:?}"),
            LeafShape::Array(parts) => self.outliner.array_container(parts),
            LeafShape::Object(parts) => self.outliner.object_container(parts, false),
        };
        let (kind, element) = match container {
            Container::List(item) => ("List", item),
            Container::Map(value) => ("Map", value),
            Container::Record(_) => return "Object".into(),
            Container::Tuple(..) => return "Tuple".into(),
        };
        let element = in_detail.then(|| self.element_name(element)).flatten();
        element.map_or_else(|| kind.to_owned(), |element| format!("{element} {kind}"))
    }

    fn element_name(&mut self, term: Term) -> Option<String> {
        let form = self.outliner.forms.of(term).clone();
        match (form.same_as, &form.core().collect::<Vec<_>>()[..]) {
            (Some(named), _) => Some(self.ids.site(named).name()),
            (None, [only]) => Some(self.kind_name(only, false)),
            (None, []) => None,
            (None, _) => Some("Mixed".to_owned()),
        }
    }
}

/// How many of the objects have each member, and how many require it.
fn member_counts(objects: &Objects) -> HashMap<&str, (usize, usize)> {
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
    for (name, member) in objects.values().flat_map(|members| &members.named).filter(|(_, each)| !each.form.is_never())
    {
        let (declared, required) = counts.entry(name).or_default();
        *declared += 1;
        *required += usize::from(member.is_required);
    }
    counts
}

/// Names from the members that set an object apart from the others: `run`, or `host port`.
fn distinctions(members: &Members, counts: &HashMap<&str, (usize, usize)>) -> Vec<VariantLabel> {
    let present = members.named.iter().filter(|(_, member)| !member.form.is_never());
    let mut ranked: Vec<(&String, (usize, bool))> = present
        .map(|(name, member)| {
            let (declared, required) = counts[name.as_str()];
            (name, if member.is_required { (required, false) } else { (declared, true) })
        })
        .collect();
    ranked.sort_by_key(|(_, rarity)| *rarity);
    let names: Vec<&str> = ranked.iter().take(3).map(|(name, _)| name.as_str()).collect();
    (1..=names.len()).map(|count| VariantLabel::Given(names[..count].join(" "))).collect()
}
