//! Unions: what each variant is called, and which member tells them apart.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    rc::Rc,
};

use indexmap::IndexMap;
use serde_json::Value;

use super::{
    Lowerer,
    members::Members,
    plan::Plan,
    record::Layout,
    site::{Site, is_name},
};
use crate::{
    model::{Type, Union, Variant},
    read::json_schema::{
        form::{Leaf, Shape, Term},
        graph::NodeId,
    },
};

/// The objects among a plan's variants, by position.
type Objects = IndexMap<usize, Rc<Members>>;

/// A member whose constants differ between variants.
struct Tag {
    member: String,
    values: HashMap<usize, Vec<Value>>,
}

/// A variant's name.
enum Label {
    /// Something that the schema says about it.
    Given(String),
    /// Its kind.
    Kind(String),
}

impl Lowerer<'_> {
    /// The plan's variants, each type once. Fewer than two are no union.
    pub(super) fn union(&mut self, plan: &Plan, site: &Site) -> Union {
        let mut objects = Objects::new();
        for (index, leaf) in plan.variants.iter().enumerate() {
            if let Shape::Object(parts) = &leaf.shape {
                objects.insert(index, self.members(parts));
            }
        }
        let tag = self.declared_tag(plan, &objects).or_else(|| constant_tag(&objects));
        let counts = member_counts(&objects);

        let mut variants: IndexMap<Type, Variant> = IndexMap::new();
        let mut names = HashSet::new();
        for (index, leaf) in plan.variants.iter().enumerate() {
            let tags = tag.as_ref().and_then(|tag| tag.values.get(&index)).cloned().unwrap_or_default();
            let mut labels = self.labels(plan, leaf, tag.as_ref().map(|tag| (&*tag.member, &*tags)));
            if let Some(members) = objects.get(&index).filter(|_| objects.len() > 1) {
                labels.splice(labels.len() - 1..labels.len() - 1, distinctions(members, &counts));
            }
            let label = labels.iter().find(|label| !names.contains(label.text())).unwrap_or(&labels[0]);
            let node = leaf.branch.filter(|branch| !self.graph[*branch].is_named());
            let mut inner = match label {
                Label::Given(name) => site.member(name, node.unwrap_or(site.node)),
                Label::Kind(name) => site.variant(name, node.unwrap_or(site.node)),
            };
            inner.has_own_text = node.is_some();
            let ty = self.leaf_type(leaf, plan, &inner);
            let variant = variants.entry(ty.clone()).or_insert_with(|| {
                names.insert(label.text().to_owned());
                let doc = node.and_then(|node| self.graph[node].notes.description.clone()).unwrap_or_default();
                Variant { doc, tags: tags.clone(), ..variant(label.text(), ty) }
            });
            // A variant with no tags takes what no other does, and so needs none from its doubles.
            if !variant.tags.is_empty() {
                variant.tags.extend(tags);
            }
        }
        if plan.has_other {
            variants.insert(Type::Any, variant("Other", Type::Any));
        }
        let mut variants: Vec<Variant> = variants.into_values().collect();
        let Some(Tag { member, values }) = tag else { return Union { tag: None, variants } };
        self.tagged.extend(
            variants
                .iter()
                .filter(|variant| !variant.tags.is_empty())
                .filter_map(|variant| Some((variant.ty.named()?.clone(), member.clone()))),
        );
        // A variant with no constant there may take any value of the member, so the member cannot choose.
        let can_choose = |(index, members): (&usize, &Rc<Members>)| {
            values.contains_key(index)
                || (members.is_closed && members.rests.is_empty() && !members.named.contains_key(&member))
        };
        let is_decisive = objects.iter().all(can_choose) && !plan.has_other;
        for variant in &mut variants {
            let mut seen = HashSet::new();
            variant.tags.retain(|value| is_decisive && seen.insert(value.clone()));
        }
        Union { tag: is_decisive.then_some(member), variants }
    }

    /// The tag that a `discriminator` declares, if it has a value for every object.
    fn declared_tag(&self, plan: &Plan, objects: &Objects) -> Option<Tag> {
        let discriminator = self.graph[plan.discriminator?].discriminator.as_ref()?;
        let mut mapped: HashMap<NodeId, Vec<Value>> = HashMap::new();
        discriminator.mapping.iter().for_each(|(tag, node)| mapped.entry(*node).or_default().push(tag.as_str().into()));
        let values = |(&index, members): (&usize, &Rc<Members>)| {
            let branch = plan.variants[index].branch;
            if branch.is_some() && branch == discriminator.fallback {
                return Some((index, Vec::new()));
            }
            let constants = members.named.get(&discriminator.member).and_then(|member| member.form.constants());
            let by_name = || {
                let own = Some(Value::from(self.graph[branch?].key.clone()?));
                Some(mapped.get(&branch?).cloned().unwrap_or_else(|| own.into_iter().collect()))
            };
            // An enum of every tag, inherited from a parent, says less than the mapping does.
            let is_listed =
                |tags: &Vec<Value>| constants.as_ref().is_none_or(|all| tags.iter().all(|tag| all.contains(tag)));
            Some((index, by_name().filter(is_listed).or(constants.clone())?))
        };
        Some(Tag { member: discriminator.member.clone(), values: objects.iter().map(values).collect::<Option<_>>()? })
    }

    /// The names that a variant could have, best first. The last is its kind.
    fn labels(&mut self, plan: &Plan, leaf: &Leaf, tag: Option<(&str, &[Value])>) -> Vec<Label> {
        let mut given: Vec<String> = Vec::new();
        if let Some(branch) = leaf.branch {
            let title = self.graph[branch].notes.title.clone().filter(|title| is_name(title));
            given.extend(if self.graph[branch].is_named() { Some(self.sites[&branch].name()) } else { title });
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
        let has_namesake = plan.variants.iter().filter(|other| other.shape.is_same_kind(&leaf.shape)).nth(1).is_some();
        let kind = self.kind_name(leaf, has_namesake);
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
            Shape::Array(parts) => self.array_layout(parts),
            Shape::Object(parts) => self.object_layout(parts, false),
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
        let form = self.forms.of(term).clone();
        match (form.same_as, &form.core().collect::<Vec<_>>()[..]) {
            (Some(named), _) => Some(self.sites[&named].name()),
            (None, [only]) => Some(self.kind_name(only, false)),
            (None, []) => None,
            (None, _) => Some("Mixed".to_owned()),
        }
    }
}

impl Label {
    fn text(&self) -> &str {
        let (Self::Given(text) | Self::Kind(text)) = self;
        text
    }
}

fn variant(name: &str, ty: Type) -> Variant {
    Variant { name: name.to_owned(), ty, tags: Vec::new(), ident: String::new(), boxed: false, doc: String::new() }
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
    Some(Tag { member: member.to_owned(), values })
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
