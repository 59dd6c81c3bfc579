//! Gives each type its id.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::site::Site;
use crate::{
    model::{Package, TypeId},
    read::json_schema::graph::{FileId, Graph, NodeId},
};

/// The ids in use, and the id and site of each named schema.
pub struct Ids<'g> {
    graph: &'g Graph,
    named: IndexMap<NodeId, TypeId>,
    sites: HashMap<NodeId, Site>,
    /// Two files may each define a dotted name, so such an id is taken only within its file.
    taken: HashSet<(Option<FileId>, String)>,
}

impl<'g> Ids<'g> {
    /// Gives every named schema its id, the inputs' own first.
    pub fn new(graph: &'g Graph) -> Self {
        let mut ids = Self { graph, named: IndexMap::new(), sites: HashMap::new(), taken: HashSet::new() };
        let exported = graph.exports.iter().map(|export| export.node);
        for node in exported.chain(graph.ids().filter(|node| graph[*node].is_named())) {
            if !ids.named.contains_key(&node) {
                ids.add_named(node);
            }
        }
        ids
    }

    fn add_named(&mut self, node: NodeId) {
        let graph = self.graph;
        let mut site = Site::of(graph, node);
        if let Some(opener) = graph[node].specialized_by.filter(|_| self.taken.contains(&self.key(&site, &site.id))) {
            site = site.specialized(&Site::of(graph, graph.top(opener)));
        }
        let id = self.unused(&site);
        site.id = id.to_string();
        self.named.insert(node, id);
        self.sites.insert(node, site);
    }

    /// The id of a named schema.
    pub fn of(&self, node: NodeId) -> TypeId {
        self.named[&node].clone()
    }

    /// The site of a named schema.
    pub fn site(&self, node: NodeId) -> &Site {
        &self.sites[&node]
    }

    pub fn named(&self) -> &IndexMap<NodeId, TypeId> {
        &self.named
    }

    /// The id of the type that is about to be defined at a site.
    pub fn claim(&mut self, site: &Site) -> TypeId {
        if site.is_named { self.of(site.owner) } else { self.unused(site) }
    }

    fn unused(&mut self, site: &Site) -> TypeId {
        let numbered = (2..).map(|count| format!("{}~{count}", site.id));
        let mut ids = [site.id.clone()].into_iter().chain(numbered);
        let id = ids.find(|id| !self.taken.contains(&self.key(site, id))).expect("there is no end of numbers");
        self.taken.insert(self.key(site, &id));
        TypeId::new(id)
    }

    fn key(&self, site: &Site, id: &str) -> (Option<FileId>, String) {
        (matches!(site.package, Package::Dotted(_)).then(|| self.graph[site.owner].file), id.to_owned())
    }
}
