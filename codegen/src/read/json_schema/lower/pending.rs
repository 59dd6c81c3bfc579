//! The records and tuples that have an id, and no fields yet.
//!
//! Their fields are made later and in a loop, so records can refer to each other in any order and
//! to any depth.

use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

use super::{definitions::DefinitionId, site::Site};
use crate::read::json_schema::{
    form::Parts,
    graph::Graph,
    outline::{Members, Tuple},
};

/// What the fields are to be made from.
pub enum FieldSource {
    Record(Rc<Members>),
    Tuple(Tuple),
}

/// Those that combine the fewest definitions come first, so that an inline type is named for the
/// schema that declares it and not for one that inherits it.
#[derive(Default)]
pub struct Pending(BTreeMap<(usize, DefinitionId), (FieldSource, Site)>);

impl Pending {
    pub fn push(&mut self, graph: &Graph, parts: &Parts, definition: DefinitionId, contents: FieldSource, site: Site) {
        let definitions: HashSet<_> = parts.schemas.iter().map(|part| graph.top(*part)).collect();
        self.0.insert((definitions.len(), definition), (contents, site));
    }

    pub fn pop(&mut self) -> Option<(DefinitionId, FieldSource, Site)> {
        self.0.pop_first().map(|((_, definition), (contents, site))| (definition, contents, site))
    }
}
