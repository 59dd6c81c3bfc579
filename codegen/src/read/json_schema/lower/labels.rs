//! Proposes names for the variants of a union.

use std::collections::HashMap;

use serde_json::Value;

use super::{
    ids::Ids,
    site::is_name,
    tags::{Objects, Tag},
};
use crate::read::json_schema::{
    form::{Leaf, Shape, Term},
    graph::Graph,
    plan::{Layout, Members, Plan, Planner},
};

/// A variant's name.
pub enum Label {
    /// Something that the schema says about it.
    Given(String),
    /// Its kind.
    Kind(String),
}

impl Label {
    pub fn text(&self) -> &str {
        let (Self::Given(text) | Self::Kind(text)) = self;
        text
    }
}

pub struct Labeller<'a, 'g> {
    pub graph: &'g Graph,
    pub planner: &'a mut Planner<'g>,
    pub ids: &'a Ids<'g>,
}

impl Labeller<'_, '_> {
    /// For each of a plan's variants, the names that it could have, best first.
    pub fn propose(&mut self, plan: &Plan, objects: &Objects, tag: Option<&Tag>) -> Vec<Vec<Label>> {
        let counts = member_counts(objects);
        let of_variant = |(index, leaf)| {
            let tag = tag.map(|tag| (&*tag.member, tag.values.get(&index).map_or(&[][..], Vec::as_slice)));
            let mut labels = self.labels(plan, leaf, tag);
            if let Some(members) = objects.get(&index).filter(|_| objects.len() > 1) {
                labels.splice(labels.len() - 1..labels.len() - 1, distinctions(members, &counts));
            }
            labels
        };
        plan.variants.iter().enumerate().map(of_variant).collect()
    }

    /// The names that a variant has by itself. The last is its kind.
    fn labels(&mut self, plan: &Plan, leaf: &Leaf, tag: Option<(&str, &[Value])>) -> Vec<Label> {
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
        if let Shape::String(strings) = &leaf.shape {
            given.extend(strings.values.keys().filter(|value| strings.is_single() && is_name(value)).cloned());
        }
        let shares_kind = plan.variants.iter().filter(|other| other.shape.is_same_kind(&leaf.shape)).nth(1).is_some();
        let kind = self.kind_name(leaf, shares_kind);
        given.into_iter().map(Label::Given).chain([Label::Kind(kind)]).collect()
    }

    /// `List`, or with `in_detail`, `String list`.
    fn kind_name(&mut self, leaf: &Leaf, in_detail: bool) -> String {
        let layout = match &leaf.shape {
            Shape::Null => return "Null".into(),
            Shape::Bool(_) => return "Bool".into(),
            Shape::Number(number) => return if number.is_integer { "Integer" } else { "Number" }.into(),
            Shape::String(strings) => return if strings.values.is_empty() { "String" } else { "Keyword" }.into(),
            Shape::Builtin(builtin) => return format!("{builtin:?}"),
            Shape::Array(parts) => self.planner.array_layout(parts),
            Shape::Object(parts) => self.planner.object_layout(parts, false),
        };
        let (kind, element) = match layout {
            Layout::List(item) => ("List", item),
            Layout::Map(value) => ("Map", value),
            Layout::Record(_) => return "Object".into(),
            Layout::Tuple(..) => return "Tuple".into(),
        };
        let element = in_detail.then(|| self.element_name(element)).flatten();
        element.map_or_else(|| kind.to_owned(), |element| format!("{element} {kind}"))
    }

    fn element_name(&mut self, term: Term) -> Option<String> {
        let form = self.planner.forms.of(term).clone();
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
fn distinctions(members: &Members, counts: &HashMap<&str, (usize, usize)>) -> Vec<Label> {
    let present = members.named.iter().filter(|(_, member)| !member.form.is_never());
    let mut ranked: Vec<(&String, (usize, bool))> = present
        .map(|(name, member)| {
            let (declared, required) = counts[name.as_str()];
            (name, if member.is_required { (required, false) } else { (declared, true) })
        })
        .collect();
    ranked.sort_by_key(|(_, rarity)| *rarity);
    let names: Vec<&str> = ranked.iter().take(3).map(|(name, _)| name.as_str()).collect();
    (1..=names.len()).map(|count| Label::Given(names[..count].join(" "))).collect()
}
