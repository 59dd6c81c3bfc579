//! Every schema that the inputs reach, in draft 2020-12's terms and with its references resolved.

use std::{
    ops::{Index, IndexMut},
    path::PathBuf,
};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};

use super::options::ReadOptions;
use crate::{
    diagnostic::Diagnostic,
    model::{Builtin, Operation, Resource},
    source::Origin,
};

/// A place in [`Graph::nodes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub usize);

/// A place in [`Graph::files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

pub struct Graph {
    pub options: ReadOptions,
    pub nodes: Vec<Node>,
    pub files: Vec<File>,
    /// What the inputs offer by name, in order.
    pub exports: Vec<Export>,
    /// Each with the input that declares it. They name their schemas as exports.
    pub operations: Vec<(FileId, Operation)>,
    /// The references that lead nowhere, each with the schema that has it.
    pub dangling: Vec<(NodeId, Diagnostic)>,
}

/// One document that was read.
pub struct File {
    /// The portable name, which the documents of one YAML file share.
    pub name: String,
    /// Missing for a document that is built in.
    pub path: Option<PathBuf>,
    /// The `$id` of its root.
    pub id: Option<String>,
    pub sort: FileSort,
    /// The OpenAPI input that it is a [fragment](super::fragments) of.
    pub fragment_of: Option<FileId>,
    /// It declares or uses Kubernetes' types.
    pub kubernetes: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileSort {
    OpenApiInput,
    /// It is only referred to, and does not say what it is: no `$id`, `$schema` or `openapi`.
    Bare,
    Other,
}

/// An input's root, one of its definitions, or a part of one of its operations.
pub struct Export {
    /// The definition's key, `#`, or a name such as `getPet/response/200`.
    pub name: String,
    pub node: NodeId,
    /// The input that offers it.
    pub file: FileId,
    /// It is a root or a definition.
    pub is_definition: bool,
}

/// What an OpenAPI document calls a schema that is no definition, such as a request body.
#[derive(Clone)]
pub struct Given {
    /// The file whose module holds its type.
    pub file: FileId,
    /// What follows the document's name in the type's id.
    pub id: String,
    /// The names to propose, best first.
    pub names: Vec<String>,
    /// The name is used only if the schema needs a named type anyway, which a scalar does not.
    pub is_optional: bool,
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
    pub given: Option<Box<Given>>,
    /// It is written in OpenAPI, or in a CustomResourceDefinition.
    pub is_openapi: bool,
    /// With no `type`, it is still meant to accept only the objects or arrays that it describes.
    pub implies_type: bool,
    /// A schema is copied for each set of `$dynamicAnchor`s that it is reached under. For such a copy, the schema that
    /// added the last anchor.
    pub specialized_by: Option<NodeId>,
    /// It is the schema `false`.
    pub never: bool,
    /// OpenAPI's `nullable`.
    pub nullable: bool,
    /// The keywords that check a value and hold no schema. `type` is always a list.
    pub assertions: Map<String, Value>,
    pub subschemas: Vec<(&'static str, Subschemas)>,
    /// The members that a `patternProperties` entry such as `^(in|ex)clude$` lists by name.
    pub spelled_out: Vec<(String, NodeId)>,
    /// The targets of its references, dynamic ones included.
    pub references: Vec<NodeId>,
    pub discriminator: Option<Box<Discriminator>>,
    /// A discriminator chooses it, so it has a record of its own even if it adds nothing to its parent.
    pub is_variant: bool,
    /// The type that stands for it, whatever its keywords say.
    pub builtin: Option<Builtin>,
    /// Its key is the name of that builtin, such as Kubernetes' `Quantity`. Other schemas only describe one.
    pub defines_builtin: bool,
    /// Its key is in one of Kubernetes' packages.
    pub is_kubernetes_definition: bool,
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
    /// The alternative for a value whose tag is absent, or names no other.
    pub fallback: Option<NodeId>,
}

/// A schema's annotations, which check nothing.
#[derive(Clone, Default)]
pub struct Notes {
    pub title: Option<String>,
    pub description: Option<String>,
    pub default: Option<Value>,
    pub deprecated: bool,
    /// A text for each value of `enum`, in order.
    pub values: Vec<String>,
    /// A name for each value of `enum`, in order.
    pub value_names: Vec<String>,
    /// The numbers among its default and its examples.
    pub numbers: Vec<serde_json::Number>,
    /// It is `readOnly` or `writeOnly`.
    pub is_one_way: bool,
    /// The value of its parent's discriminator that stands for it, in place of its key.
    pub tag: Option<String>,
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

    /// The one schema that it refers to, if it says nothing else about a value.
    pub fn only_refers_to(&self) -> Option<NodeId> {
        let is_bare = self.assertions.is_empty() && self.subschemas.is_empty() && self.discriminator.is_none();
        self.references.first().copied().filter(|_| is_bare && self.references.len() == 1)
    }

    /// The branches of its `oneOf` and `anyOf`.
    pub fn alternatives(&self) -> impl Iterator<Item = NodeId> {
        self.list("anyOf").iter().chain(self.list("oneOf")).copied()
    }

    /// Every schema that it holds or names.
    pub fn neighbours(&self) -> impl Iterator<Item = NodeId> {
        let held = self.subschemas.iter().flat_map(|(_, under)| match under {
            Subschemas::One(node) => vec![*node],
            Subschemas::List(nodes) => nodes.clone(),
            Subschemas::Map(nodes) => nodes.values().copied().collect(),
        });
        let mapped =
            self.discriminator.iter().flat_map(|each| each.mapping.iter().map(|(_, node)| *node).chain(each.fallback));
        held.chain(mapped).chain(self.references.iter().copied())
    }

    /// The schemas that its references and its discriminator name, for rewriting.
    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let discriminator = self.discriminator.as_deref_mut().into_iter();
        let mapped =
            discriminator.flat_map(|each| each.mapping.iter_mut().map(|(_, node)| node).chain(&mut each.fallback));
        self.references.iter_mut().chain(mapped)
    }

    /// The schemas that apply to the same value as it does, and not to a member or an element.
    pub fn in_place(&self) -> Vec<NodeId> {
        let conditions = ["not", "if", "then", "else"].into_iter().filter_map(|keyword| self.one(keyword));
        let dependents = self.entries("dependentSchemas").map(|(_, node)| node);
        self.bases().chain(self.alternatives()).chain(conditions).chain(dependents).collect()
    }
}

impl Graph {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            nodes: Vec::new(),
            files: Vec::new(),
            exports: Vec::new(),
            operations: Vec::new(),
            dangling: Vec::new(),
        }
    }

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

    /// The file whose module holds a schema's type.
    pub fn home(&self, node: NodeId) -> &File {
        let file = &self.files[self[node].given.as_ref().map_or(self[node].file, |given| given.file).0];
        file.fragment_of.map_or(file, |owner| &self.files[owner.0])
    }

    pub fn origin(&self, node: NodeId) -> Origin {
        self.file(node).origin.join_pointer(&self[node].pointer)
    }

    /// A schema, then those that it builds on, and theirs.
    pub fn with_bases(&self, schema: NodeId) -> IndexSet<NodeId> {
        let (mut schemas, mut next) = (IndexSet::from([schema]), 0);
        while let Some(schema) = schemas.get_index(next) {
            schemas.extend(self[*schema].bases());
            next += 1;
        }
        schemas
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
