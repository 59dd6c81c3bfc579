//! The schemas that shared types are validated against.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::{
    graph,
    model::{ANY_PLACE, Model, RULE_PREFIX, Schema, TypeId, rule_reference, subschemas_mut},
};

/// Keeps one of each set of equal schemas of unnamed types, so that a copy costs no second rule.
pub fn join_equal(model: &mut Model) {
    let unnamed = model.types.values().filter(|def| !def.naming.places.is_empty());
    let names: BTreeSet<&String> = unnamed.filter_map(|def| def.schema.as_ref()).collect();
    let numbers: HashMap<&str, usize> = names.iter().map(|name| name.as_str()).zip(0..).collect();
    let structure = |name: &&String| {
        let (mut schema, mut children) = (model.schemas[*name].clone(), Vec::new());
        rewrite_references(&mut schema.body, &mut |target| {
            children.push(*numbers.get(target)?);
            Some(String::new())
        });
        let Schema { kubernetes, dangling, body } = schema;
        // A broken reference is reported where it stands.
        ((kubernetes, body.to_string(), (!dangling.is_empty()).then(|| (*name).clone())), children)
    };
    let (labels, children): (Vec<_>, Vec<_>) = names.iter().map(structure).unzip();

    let (mut firsts, mut joined) = (HashMap::new(), BTreeMap::new());
    for (name, class) in names.iter().zip(graph::classes(labels, &children)) {
        let first = *firsts.entry(class).or_insert(*name);
        joined.extend((first != *name).then(|| ((*name).clone(), first.clone())));
    }
    model.schemas.retain(|name, _| !joined.contains_key(name));
    for schema in model.schemas.values_mut() {
        rewrite_references(&mut schema.body, &mut |target| joined.get(target).cloned());
    }
    let types = model.types.values_mut().map(|def| &mut def.schema);
    for name in types.chain(model.entries.iter_mut().map(|entry| &mut entry.schema)).flatten() {
        joined.get(name).inspect(|first| name.clone_from(first));
    }
}

fn rewrite_references(schema: &mut Value, rename: &mut dyn FnMut(&str) -> Option<String>) {
    if let Some(name) = rule_reference(schema).and_then(&mut *rename) {
        schema["$ref"] = format!("{RULE_PREFIX}{name}").into();
    }
    subschemas_mut(schema).into_iter().for_each(|each| rewrite_references(each, rename));
}

/// The schema of a type that stands at these places: a value is valid if it is at one of them.
///
/// There is none if one of the places has none.
pub fn any_of(model: &mut Model, places: &[TypeId]) -> Option<String> {
    let names: BTreeSet<&String> = places.iter().map(|id| model.types[id].schema.as_ref()).collect::<Option<_>>()?;
    let first = (*names.first()?).clone();
    if names.len() == 1 {
        return Some(first);
    }
    let body =
        json!({ "anyOf": Vec::from_iter(names.iter().map(|name| json!({ "$ref": format!("{RULE_PREFIX}{name}") }))) });
    let mut name = format!("{first}{ANY_PLACE}");
    while model.schemas.get(&name).is_some_and(|taken| taken.body != body) {
        name.push_str(ANY_PLACE);
    }
    model.schemas.insert(name.clone(), Schema { kubernetes: false, dangling: Vec::new(), body });
    Some(name)
}
