//! The fields of records and tuples, apart from their types.

use std::collections::HashSet;

use serde_json::Value;

use super::{site::Site, words::is_name};
use crate::{
    model::{Field, Presence, Type},
    read::json_schema::{
        form::{Forms, Term},
        graph::{Graph, NodeId},
        outline::{Member, Tuple},
    },
    source::MAX_DEPTH,
};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// A tuple's positions, as members that are named for their titles or else their order.
pub fn positions(graph: &Graph, forms: &Forms<'_>, tuple: &Tuple) -> Vec<(String, Member)> {
    let mut taken = HashSet::new();
    let position = |(index, &term): (usize, &Term)| {
        let schema = forms.source(term);
        let title = graph[schema].notes.title.clone().filter(|title| is_name(title) && taken.insert(title.clone()));
        let ordinal = || ORDINALS.get(index).map_or_else(|| format!("item {}", index + 1), |&name| name.into());
        let member = Member {
            term,
            form: forms.of(term).clone(),
            is_required: index < tuple.required,
            declarations: vec![schema],
        };
        (title.unwrap_or_else(ordinal), member)
    };
    tuple.positions.iter().enumerate().map(position).collect()
}

/// A member of the record at `site`. Its most specific declaration gives its text and default.
pub fn field(graph: &Graph, name: &str, member: &Member, ty: Type, site: &Site) -> Field {
    let presence = if member.is_required { Presence::Required } else { Presence::Optional };
    let notes = || member.declarations.iter().rev().map(|schema| &graph[*schema].notes);
    let origin = graph.origin(member.declarations.last().copied().unwrap_or(site.node));
    Field {
        doc: notes().find_map(|notes| notes.doc()).unwrap_or_default().to_owned(),
        deprecated: notes().any(|notes| notes.deprecated),
        default: member.declarations.iter().rev().find_map(|schema| default_of(graph, *schema)).cloned(),
        keeps_unknown_members: member.declarations.iter().any(|schema| graph[*schema].is_open),
        ..Field::new(name, ty, presence, origin)
    }
}

/// A schema's default, or that of the definition that it refers to.
fn default_of(graph: &Graph, schema: NodeId) -> Option<&Value> {
    let chain = std::iter::successors(Some(schema), |schema| graph[*schema].bases().next());
    chain.take(MAX_DEPTH).find_map(|schema| graph[schema].notes.default.as_ref())
}
