//! OpenAPI's inheritance, in which a parent stands both for its own members and for any of its descendants.
//!
//! Such a parent becomes two schemas: `Pet` is the union, and `PetBase` is what the children inherit.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::graph::{Discriminator, Graph, Node, NodeId, Subschemas};

/// For each schema, the schemas that inherit from it, each with the one that holds the `$ref`.
type ChildrenByParent = HashMap<NodeId, Vec<Child>>;

struct Child {
    schema: NodeId,
    referrer: NodeId,
}

/// Makes each parent that has a `discriminator`, but lists no alternatives, a union of its descendants.
pub fn list_descendants(graph: &mut Graph) {
    let every_level = graph.options.level.unions_at_every_level;
    let is_parent = |node: &NodeId| {
        let schema = &graph[*node];
        let has_discriminator =
            if every_level { discriminator(graph, *node).is_some() } else { schema.discriminator.is_some() };
        schema.is_named() && has_discriminator && !schema.has(&["anyOf", "oneOf"])
    };
    let parents: Vec<NodeId> = graph.ids().filter(is_parent).collect();
    let children = if parents.is_empty() { ChildrenByParent::new() } else { children(graph) };
    let families: Vec<IndexSet<NodeId>> = parents.iter().map(|parent| family(*parent, &children)).collect();
    let descendants: HashSet<NodeId> = families.iter().flat_map(|family| family.iter().skip(1)).copied().collect();
    let mut bases = IndexMap::new();
    for family in families.iter().filter(|family| family.len() > 1 && !descendants.contains(&family[0])) {
        if every_level {
            split_every_level(graph, family, &children, &mut bases);
        } else {
            split_top(graph, family, &children);
        }
    }
}

/// Keeps each child that a discriminator chooses from becoming one type with its parent or its siblings.
pub fn keep_children_apart(graph: &mut Graph) {
    let alternatives = graph.nodes.iter().filter(|node| node.discriminator.is_some()).flat_map(Node::alternatives);
    let is_child = |node: &NodeId| {
        let schema = &graph[*node];
        let is_record = || {
            let bases = graph.with_bases(*node);
            bases.iter().any(|base| graph[*base].has(&["properties"]))
                && !bases.iter().any(|base| graph[*base].has(&["anyOf", "oneOf"]))
        };
        schema.key.is_some() && !schema.list("allOf").is_empty() && is_record()
    };
    let targets = alternatives.map(|alternative| graph[alternative].only_refers_to().unwrap_or(alternative));
    for child in targets.filter(is_child).collect::<Vec<_>>() {
        graph[child].is_variant = true;
        if !graph[child].has(&["properties"]) {
            graph[child].subschemas.push(("properties", Subschemas::Map(IndexMap::new())));
        }
    }
}

fn children(graph: &Graph) -> ChildrenByParent {
    let mut children = ChildrenByParent::new();
    for referrer in graph.ids() {
        let schema = child(graph, referrer).filter(|child| graph[*child].key.is_some());
        if let (Some(schema), Some(parent)) = (schema, graph[referrer].references.first()) {
            children.entry(*parent).or_default().push(Child { schema, referrer });
        }
    }
    children
}

/// Only the first of a family becomes a union.
fn split_top(graph: &mut Graph, family: &IndexSet<NodeId>, children: &ChildrenByParent) {
    let (parent, base) = (family[0], add_base(graph, family[0]));
    children[&parent].iter().for_each(|child| graph[child.referrer].references[0] = base);
    let variants = [base].into_iter().chain(family.iter().skip(1).copied()).collect();
    graph[parent].subschemas.push(("anyOf", Subschemas::List(variants)));
    if let Some(discriminator) = &mut graph[parent].discriminator {
        discriminator.fallback.get_or_insert(base);
    }
}

/// Each member of a family that has children becomes a union. `bases` has those that are split already.
fn split_every_level(
    graph: &mut Graph,
    members: &IndexSet<NodeId>,
    children: &ChildrenByParent,
    bases: &mut IndexMap<NodeId, NodeId>,
) {
    let Some(top) = discriminator(graph, members[0]).cloned() else { return };
    let is_parent = |node: &NodeId| children.contains_key(node) && !graph[*node].has(&["anyOf", "oneOf"]);
    let parents = members.iter().copied().filter(is_parent);
    // A parent further down may have a discriminator of its own, even on another member.
    let parents: Vec<_> =
        parents.map(|parent| (parent, discriminator(graph, parent).unwrap_or(&top).clone())).collect();
    let tags: Vec<_> = parents.iter().map(|(_, own)| tags(graph, members, &own.member)).collect();
    for (parent, _) in &parents {
        let base = add_base(graph, *parent);
        graph[base].list("allOf").to_vec().into_iter().for_each(|part| graph[part].parent = Some(base));
        bases.insert(*parent, base);
    }
    let own = |node: NodeId| bases.get(&node).copied().unwrap_or(node);
    for ((parent, written), tags) in parents.into_iter().zip(tags) {
        children[&parent].iter().for_each(|child| graph[own(child.referrer)].references[0] = own(parent));
        let family = family(parent, children);
        let fallback = written.fallback.filter(|fallback| family.contains(fallback)).unwrap_or(parent);
        let mapping = tags.into_iter().map(|(tag, node)| (tag, own(node))).collect();
        let union = &mut graph[parent];
        union.discriminator =
            Some(Box::new(Discriminator { member: written.member, mapping, fallback: Some(own(fallback)) }));
        union.subschemas = vec![("anyOf", Subschemas::List(family.into_iter().map(own).collect()))];
        (union.assertions, union.spelled_out) = Default::default();
    }
    // Last, since a parent may be the schema that holds the `$ref` to its own parent.
    bases.keys().for_each(|parent| graph[*parent].references.clear());
}

fn discriminator(graph: &Graph, node: NodeId) -> Option<&Discriminator> {
    discriminators(graph, node).next()
}

/// A schema's own discriminators, those of the parts in its `allOf`, and those of the parents that list it.
fn discriminators(graph: &Graph, node: NodeId) -> impl Iterator<Item = &Discriminator> {
    let parts = move || [node].into_iter().chain(graph[node].list("allOf").iter().copied());
    let lists_it =
        move |parent: &NodeId| graph[*parent].alternatives().any(|each| graph[each].only_refers_to() == Some(node));
    let parents = parts().flat_map(|part| graph[part].references.iter().copied()).filter(lists_it);
    parts().chain(parents).filter_map(|holder| graph[holder].discriminator.as_deref())
}

/// The tags that a family's discriminators on `member` give it. Those that they leave out go by their names.
fn tags(graph: &Graph, family: &IndexSet<NodeId>, member: &str) -> IndexSet<(String, NodeId)> {
    let discriminators =
        family.iter().flat_map(|node| discriminators(graph, *node)).filter(|each| each.member == member);
    let mut tags: IndexSet<_> = discriminators.flat_map(|each| each.mapping.clone()).collect();
    let mapped: HashSet<NodeId> = tags.iter().map(|(_, node)| *node).collect();
    let unmapped = family.iter().filter(|node| !mapped.contains(node));
    tags.extend(unmapped.filter_map(|node| Some((implicit_tag(&graph[*node])?, *node))));
    tags
}

fn implicit_tag(schema: &Node) -> Option<String> {
    schema.notes.tag.clone().or_else(|| schema.key.clone())
}

/// Breaks a loop in which a parent lists its children under `oneOf` or `anyOf`.
pub fn split_parents(graph: &mut Graph, component: &[NodeId]) {
    let members: HashSet<NodeId> = component.iter().copied().collect();
    let mut bases = HashMap::new();
    for &node in component {
        let parent = graph[node].references.first().copied().filter(|_| child(graph, node).is_some());
        if let Some(parent) =
            parent.filter(|parent| members.contains(parent) && graph[*parent].has(&["anyOf", "oneOf"]))
        {
            graph[node].references[0] = *bases.entry(parent).or_insert_with(|| add_base(graph, parent));
        }
    }
}

/// The schema that inherits by way of this schema's `$ref`.
fn child(graph: &Graph, node: NodeId) -> Option<NodeId> {
    let holder = graph[node].parent.filter(|holder| graph[*holder].list("allOf").contains(&node));
    holder.or(graph[node].has(&["properties"]).then_some(node))
}

/// A parent, then its children and theirs.
fn family(parent: NodeId, children: &ChildrenByParent) -> IndexSet<NodeId> {
    let mut family = IndexSet::from([parent]);
    let mut next = 0;
    while let Some(member) = family.get_index(next) {
        family.extend(children.get(member).into_iter().flatten().map(|child| child.schema));
        next += 1;
    }
    family
}

fn add_base(graph: &mut Graph, parent: NodeId) -> NodeId {
    let mut base = graph[parent].clone();
    base.subschemas.retain(|(keyword, _)| !["anyOf", "oneOf"].contains(keyword));
    base.key = base.key.map(|key| format!("{key}Base"));
    if let Some(given) = &mut base.given {
        given.names.iter_mut().for_each(|name| name.push_str(" base"));
    }
    (base.resource, base.discriminator, base.defines_builtin) = (None, None, false);
    graph.add(base)
}
