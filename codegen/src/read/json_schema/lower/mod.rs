//! Turns outlines into the model's types.
//!
//! One rule governs every choice here: decoding never refuses a document that the schema accepts.

mod builder;
mod definitions;
mod discriminator;
mod enums;
mod fields;
mod ids;
mod labels;
mod pending;
mod site;
mod tags;
mod unify;
mod union;
mod words;

use std::collections::HashMap;

use indexmap::IndexMap;

use self::{builder::TypeBuilder, ids::Ids};
use super::{
    form::Forms,
    graph::{Export, FileId, Graph, NodeId},
    outline::Outliner,
};
use crate::{
    config::{Config, JsonStyle},
    diagnostic::Diagnostics,
    lookup,
    model::{Entry, Model, Operation, Package, Type, TypeId},
};

/// The types, and what ties them to the graph.
pub struct Lowered {
    /// Its entries are in the order of the graph's exports.
    pub model: Model,
    /// The schema that each type stands for. One that merges several has none.
    pub sources: HashMap<TypeId, NodeId>,
    /// The schemas that have a type of their own.
    pub places: IndexMap<NodeId, TypeId>,
    /// For each node, whether the Kubernetes JSON rules apply to it.
    pub kubernetes: Vec<bool>,
}

/// `order` has each schema after those that apply to the same value.
pub fn run(graph: &Graph, order: &[NodeId], config: &Config, diagnostics: &mut Diagnostics) -> Lowered {
    let mut outliner = Outliner::new(graph, Forms::new(graph, order));
    let mut ids = Ids::new(graph);
    let kubernetes: Vec<bool> = graph.ids().map(|node| has_kubernetes_rules(graph, &ids, config, node)).collect();

    let named = order.iter().copied().filter(|node| graph[*node].is_named());
    let (definitions, tagged) = TypeBuilder::new(graph, &mut outliner, &mut ids, &kubernetes, diagnostics).run(named);
    let entries = graph.exports.iter().map(|export| entry(graph, &mut outliner, &ids, export)).collect();
    for node in &outliner.forms.left_untyped {
        diagnostics.warning(
            &graph.origin(*node),
            "this schema combines with others in too many ways, so it is left untyped there",
            "write the combination out as one definition; `validate` checks it either way",
        );
    }

    let mut places = ids.named().clone();
    for (node, id) in definitions.places() {
        places.entry(node).or_insert(id);
    }
    let (mut types, sources) = definitions.finish(diagnostics);
    tags::close_tags(&mut types, &tagged);
    let operation = |(file, operation): &(FileId, Operation)| Operation {
        input: graph.files[file.0].name.clone(),
        ..operation.clone()
    };
    let operations = graph.operations.iter().map(operation).collect();
    Lowered { model: Model { types, entries, operations, ..Model::default() }, sources, places, kubernetes }
}

/// The config's setting for the nearest package decides, or else the schema's file.
fn has_kubernetes_rules(graph: &Graph, ids: &Ids<'_>, config: &Config, node: NodeId) -> bool {
    let package = &ids.site(graph.top(node)).package;
    lookup::json_style(config, package).map_or(graph.file(node).kubernetes, |style| style == JsonStyle::Kubernetes)
}

fn entry(graph: &Graph, outliner: &mut Outliner<'_>, ids: &Ids<'_>, export: &Export) -> Entry {
    let is_in_file = !export.is_definition || matches!(ids.site(export.node).package, Package::File(_));
    Entry {
        name: export.name.clone(),
        input: is_in_file.then(|| graph.files[export.file.0].name.clone()),
        ty: outliner.outline_of(export.node.into()).wrap(Type::Named(ids.of(export.node))),
        schema: None,
    }
}
