//! Every schema that the inputs reach, in draft 2020-12's terms and with its references resolved.

use std::{
    ops::{Index, IndexMut},
    path::PathBuf,
};

use indexmap::IndexMap;
use serde_json::{Map, Value};

use crate::{
    model::{Builtin, Resource},
    source::Origin,
};

/// A place in [`Graph::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub usize);

/// A place in [`Graph::files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub files: Vec<File>,
    /// What the inputs offer by name, in order.
    pub exports: Vec<Export>,
}

/// One document that was read.
pub struct File {
    /// The portable name, which the documents of one YAML file share.
    pub name: String,
    /// Missing for a document that is built in.
    pub path: Option<PathBuf>,
    /// The `$id` of its root.
    pub id: Option<String>,
    /// It declares or uses Kubernetes' types.
    pub kubernetes: bool,
    pub origin: Origin,
}

/// An input's root, or one of its definitions.
pub struct Export {
    /// The definition's key, or `#`.
    pub name: String,
    pub node: NodeId,
}

/// One schema.
#[derive(Clone, Default)]
pub struct Node {
    pub file: FileId,
    /// Where it is written in its file.
    pub pointer: String,
    /// The schema that holds it under a keyword. Definitions and roots have none.
    pub parent: Option<NodeId>,
    pub is_referred_to: bool,
    /// Its key, if it is a definition.
    pub key: Option<String>,
    /// For a copy of a schema in another dynamic scope, the schema that opened that scope.
    pub specialized_by: Option<NodeId>,
    /// It is the schema `false`.
    pub never: bool,
    /// OpenAPI's `nullable`.
    pub nullable: bool,
    /// The keywords that check a value and hold no schema. `type` is always a list.
    pub assertions: Map<String, Value>,
    pub subschemas: Vec<(&'static str, Subschemas)>,
    /// The members that `patternProperties` describes with patterns that match only a few names.
    pub spelled_out: Vec<(String, NodeId)>,
    /// The targets of its references, dynamic ones included.
    pub references: Vec<NodeId>,
    pub discriminator: Option<Box<Discriminator>>,
    /// The type that stands for it, whatever its keywords say.
    pub builtin: Option<Builtin>,
    /// Members that it does not declare are part of its data.
    pub is_open: bool,
    pub resource: Option<Box<Resource>>,
    /// In a CustomResourceDefinition, the keywords that only an API server checks. They bear on no type.
    pub server_checks: Option<Map<String, Value>>,
    pub notes: Notes,
}

/// The value of a keyword that holds schemas.
#[derive(Clone)]
pub enum Subschemas {
    One(NodeId),
    List(Vec<NodeId>),
    Map(IndexMap<String, NodeId>),
}

/// OpenAPI's `discriminator`.
#[derive(Clone)]
pub struct Discriminator {
    pub member: String,
    pub mapping: Vec<(String, NodeId)>,
    /// The alternative for a value that names no other.
    pub fallback: Option<NodeId>,
}

/// What a schema tells its readers.
#[derive(Clone, Default)]
pub struct Notes {
    pub title: Option<String>,
    pub description: Option<String>,
    pub default: Option<Value>,
    pub deprecated: bool,
    /// A text for each value of `enum`, in order.
    pub values: Vec<String>,
}

impl Notes {
    pub fn doc(&self) -> Option<&str> {
        self.description.as_deref().or(self.title.as_deref())
    }
}

impl Node {
    /// Whether it stands on its own, and so gets a named type.
    pub fn is_named(&self) -> bool {
        self.parent.is_none() || self.is_referred_to
    }

    fn under(&self, keyword: &str) -> Option<&Subschemas> {
        self.subschemas.iter().find(|(each, _)| *each == keyword).map(|(_, under)| under)
    }

    /// Whether it has any of these keywords.
    pub fn has(&self, keywords: &[&str]) -> bool {
        let mut own = self.assertions.keys().map(String::as_str).chain(self.subschemas.iter().map(|(each, _)| *each));
        own.any(|each| keywords.contains(&each))
    }

    pub fn one(&self, keyword: &str) -> Option<NodeId> {
        match self.under(keyword)? {
            Subschemas::One(node) => Some(*node),
            _ => None,
        }
    }

    pub fn list(&self, keyword: &str) -> &[NodeId] {
        match self.under(keyword) {
            Some(Subschemas::List(nodes)) => nodes,
            _ => &[],
        }
    }

    pub fn map(&self, keyword: &str) -> Option<&IndexMap<String, NodeId>> {
        match self.under(keyword)? {
            Subschemas::Map(nodes) => Some(nodes),
            _ => None,
        }
    }

    pub fn entries(&self, keyword: &str) -> impl Iterator<Item = (&str, NodeId)> {
        self.map(keyword).into_iter().flatten().map(|(key, node)| (key.as_str(), *node))
    }

    /// The strings that `type` or `required` lists.
    pub fn strings(&self, keyword: &str) -> impl Iterator<Item = &str> {
        self.assertions.get(keyword).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    }

    /// The schemas that a value must match as well.
    pub fn bases(&self) -> impl Iterator<Item = NodeId> {
        self.references.iter().chain(self.list("allOf")).copied()
    }

    /// The schemas that apply to the same value as it does, and not to a member or an element.
    pub fn in_place(&self) -> Vec<NodeId> {
        let branches = self.list("anyOf").iter().chain(self.list("oneOf")).copied();
        let conditions = ["not", "if", "then", "else"].into_iter().filter_map(|keyword| self.one(keyword));
        let dependents = self.entries("dependentSchemas").map(|(_, node)| node);
        self.bases().chain(branches).chain(conditions).chain(dependents).collect()
    }
}

impl Graph {
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() - 1)
    }

    pub fn file(&self, node: NodeId) -> &File {
        &self.files[self[node].file.0]
    }

    pub fn origin(&self, node: NodeId) -> Origin {
        self.file(node).origin.join_pointer(&self[node].pointer)
    }

    /// The definition or root that a schema is written in.
    pub fn top(&self, mut node: NodeId) -> NodeId {
        while let Some(parent) = self[node].parent {
            node = parent;
        }
        node
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
