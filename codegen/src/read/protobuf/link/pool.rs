//! Every declaration of every file, in one table.

use std::collections::HashMap;

use super::{features::Features, item::Item};
use crate::read::protobuf::{file::File, tree};

/// An index into [`Pool::nodes`].
pub type Id = usize;

/// The outermost scope of the files that were read.
pub const ROOT: Id = 0;
/// A separate scope for the built-in descriptor.proto. The standard options are then known even if no file imports it,
/// and it does not clash with a copy that one does import.
pub const STANDARD_ROOT: Id = 1;

#[derive(Default)]
pub struct Pool<'a> {
    /// Each declaration is followed by all those inside it.
    pub(super) nodes: Vec<Node<'a>>,
    /// What each name means in each scope.
    pub(super) symbols: HashMap<(Id, &'a str), Id>,
    /// The files that have no error, each after its imports.
    pub(super) files: Vec<Id>,
    /// The extensions that those files declare, by the message that they extend.
    pub(super) extensions: HashMap<Id, Vec<Id>>,
}

pub(super) struct Node<'a> {
    pub decl: Decl<'a>,
    pub file: &'a File,
    /// The node of its file.
    pub file_id: Id,
    /// What it is written in.
    pub parent: Id,
    /// The package, message or service that its name belongs to. An enum's values belong beside the enum.
    pub scope: Id,
    /// The first node that is not inside it.
    pub end: Id,
    /// The length of its full name.
    pub name_length: usize,
    pub links: Links,
    /// Its options, encoded.
    pub options: Vec<u8>,
    pub features: Features,
}

#[derive(Clone, Copy)]
pub enum Decl<'a> {
    Root,
    /// One part of a dotted package name.
    Package(&'a str),
    File(&'a tree::File),
    Message(&'a tree::Message),
    Field(&'a tree::Field),
    Oneof(&'a tree::DeclHead),
    ExtensionRange(&'a tree::ExtensionRange),
    Enum(&'a tree::Enum),
    EnumValue(&'a tree::EnumValue),
    Service(&'a tree::Service),
    Method(&'a tree::Method),
}

/// What the names in a declaration were resolved to.
#[derive(Default)]
pub(super) enum Links {
    #[default]
    None,
    /// For each import, its file.
    File(Vec<Option<Id>>),
    /// The message that it is a field of, and its type unless that is a scalar.
    Field {
        message: Id,
        ty: Option<Id>,
    },
    Method {
        input: Id,
        output: Id,
    },
}

impl<'a> Decl<'a> {
    pub fn head(self) -> Option<&'a tree::DeclHead> {
        Some(match self {
            Decl::Root | Decl::Package(_) => return None,
            Decl::File(file) => &file.head,
            Decl::Message(message) => &message.head,
            Decl::Field(field) => &field.head,
            Decl::Oneof(head) => head,
            Decl::ExtensionRange(range) => &range.head,
            Decl::Enum(enumeration) => &enumeration.head,
            Decl::EnumValue(value) => &value.head,
            Decl::Service(service) => &service.head,
            Decl::Method(method) => &method.head,
        })
    }

    /// The name that it adds to its scope, or an empty one.
    pub fn name(self) -> &'a str {
        match self {
            Decl::Package(name) => name,
            Decl::File(_) => "",
            other => other.head().map_or("", |head| &head.name.text),
        }
    }

    /// What it is called in a message, the type of its options, and its `OptionTargetType`.
    pub fn terms(self) -> (&'static str, &'static str, i64) {
        match self {
            Decl::Root | Decl::Package(_) => ("a package", "", 0),
            Decl::File(_) => ("a file", "FileOptions", 1),
            Decl::ExtensionRange(_) => ("an extension range", "ExtensionRangeOptions", 2),
            Decl::Message(_) => ("a message", "MessageOptions", 3),
            Decl::Field(_) => ("a field", "FieldOptions", 4),
            Decl::Oneof(_) => ("a oneof", "OneofOptions", 5),
            Decl::Enum(_) => ("an enum", "EnumOptions", 6),
            Decl::EnumValue(_) => ("an enum's value", "EnumValueOptions", 7),
            Decl::Service(_) => ("a service", "ServiceOptions", 8),
            Decl::Method(_) => ("a method", "MethodOptions", 9),
        }
    }

    pub fn noun(self) -> &'static str {
        self.terms().0
    }
}

impl Pool<'_> {
    pub(super) fn item(&self, id: Id) -> Item<'_> {
        Item::new(self, id)
    }

    /// The files that have no error, each after its imports.
    pub fn files(&self) -> impl Iterator<Item = Item<'_>> {
        self.files.iter().map(|id| self.item(*id))
    }

    /// One of the messages of package `google.protobuf`, under one of the two roots.
    pub(super) fn google(&self, root: Id, name: &str) -> Option<Item<'_>> {
        let found = self.item(root).member("google")?.member("protobuf")?.member(name)?;
        found.as_message().map(|_| found)
    }
}
