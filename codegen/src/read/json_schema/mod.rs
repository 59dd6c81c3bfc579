//! Reads JSON Schema, OpenAPI and CustomResourceDefinitions.
//!
//! 1. [`link`] follows references from the inputs, and rewrites every dialect as one [`graph`] of draft 2020-12
//!    schemas. No later step knows a draft or a URI.
//! 2. [`fragments`], [`kubernetes`], [`one_way`] and [`inheritance`] adjust the graph, and [`loops`] orders it.
//! 3. [`form`] works out what each schema says about each kind of JSON value.
//! 4. [`outline`] decides the variants of each form, and the members of each object.
//! 5. [`lower`] turns those outlines into types. A type may accept more than its schema, never less.
//! 6. [`bundle`] writes the graph out again, for `validate`.
//!
//! `docs/json-schema-reader.md` follows one schema through these stages, and defines their words.

mod bundle;
mod form;
mod fragments;
mod graph;
mod inheritance;
mod kubernetes;
mod link;
mod loops;
mod lower;
mod name_patterns;
mod one_way;
mod options;
mod outline;
mod size;
mod unread;

use self::unread::Finder;
use super::Reading;
use crate::{config::Config, diagnostic::Diagnostics, patch::Patches, source::Document};

/// Reads the input documents and whatever they refer to. Each goes through `patches` first.
pub fn read(
    documents: Vec<Document>,
    config: &Config,
    patches: &mut Patches<'_>,
    diagnostics: &mut Diagnostics,
) -> Reading {
    let finder = Finder::new(&documents, options::ReadOptions::new(config).operations);
    let mut graph = link::run(documents, config, patches, diagnostics);
    // With `roots`, a broken reference matters only if a root reaches it, which is not known yet.
    if config.roots.is_empty() {
        graph.dangling.drain(..).for_each(|(_, problem)| diagnostics.push(problem));
    }
    let files = graph.files.iter().filter_map(|file| Some((file.name.clone(), file.path.clone()?))).collect();
    if diagnostics.take(size::check_count(&graph)).is_none() {
        return Reading { files, ..Reading::default() };
    }
    let level = graph.options.level;
    if level.joins_fragments {
        fragments::join(&mut graph);
    }
    kubernetes::mark(&mut graph);
    if level.one_way_members_are_optional {
        one_way::relax(&mut graph);
    }
    inheritance::list_descendants(&mut graph);
    let order = loops::order(&mut graph, diagnostics);
    let order = order.filter(|order| diagnostics.take(size::check_combinations(&graph, order)).is_some());
    let Some(order) = order else { return Reading { files, ..Reading::default() } };
    if level.variants_know_their_tags {
        inheritance::keep_children_apart(&mut graph);
    }
    let lowered = lower::run(&graph, &order, config, diagnostics);
    Reading { model: bundle::run(&graph, lowered), unread: finder.finish(&files), files }
}
