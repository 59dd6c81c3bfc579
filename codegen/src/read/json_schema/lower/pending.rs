//! The records and tuples that have an id, and no fields yet.
//!
//! Their fields are made later and in a loop, so records can refer to each other in any order and
//! to any depth.

use std::{
    collections::{BTreeMap, HashSet},
    rc::Rc,
};

use super::{definitions::Slot, site::Site};
use crate::read::json_schema::{
    form::Parts,
    graph::Graph,
    plan::{Members, Tuple},
};

/// What the fields are to be made from.
pub enum Contents {
    Record(Rc<Members>),
    Tuple(Tuple),
}

/// Those that combine the fewest definitions come first, so that an inline type is named for the
/// schema that declares it and not for one that inherits it.
#[derive(Default)]
pub struct Pending(BTreeMap<(usize, Slot), (Contents, Site)>);

impl Pending {
    pub fn push(&mut self, graph: &Graph, parts: &Parts, slot: Slot, contents: Contents, site: Site) {
        let definitions: HashSet<_> = parts.schemas.iter().map(|part| graph.top(*part)).collect();
        self.0.insert((definitions.len(), slot), (contents, site));
    }

    pub fn pop(&mut self) -> Option<(Slot, Contents, Site)> {
        self.0.pop_first().map(|((_, slot), (contents, site))| (slot, contents, site))
    }
}
