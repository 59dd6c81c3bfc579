//! A declaration in the pool, with the means to reach those around it.

use std::ops::Deref;

use super::{
    features::Features,
    pool::{Decl, Id, Links, Node, Pool, STANDARD_ROOT},
    values::Values,
};
use crate::{
    diagnostic::Diagnostic,
    read::protobuf::{file::File, tree},
    source::Origin,
};

#[derive(Clone, Copy)]
pub struct Item<'p> {
    pub(super) pool: &'p Pool<'p>,
    pub id: Id,
}

/// An item of a known kind.
pub struct Typed<'p, T> {
    pub item: Item<'p>,
    pub tree: &'p T,
}

pub type Message<'p> = Typed<'p, tree::Message>;
pub type Field<'p> = Typed<'p, tree::Field>;
pub type Enum<'p> = Typed<'p, tree::Enum>;
pub type EnumValue<'p> = Typed<'p, tree::EnumValue>;
pub type Service<'p> = Typed<'p, tree::Service>;
pub type Method<'p> = Typed<'p, tree::Method>;

macro_rules! casts {
    ($($method:ident: $kind:ident),*) => {$(
        pub fn $method(self) -> Option<$kind<'p>> {
            if let Decl::$kind(tree) = self.decl() { Some(Typed { item: self, tree }) } else { None }
        }
    )*};
}

impl<'p> Item<'p> {
    casts!(as_message: Message, as_field: Field, as_enum: Enum, as_value: EnumValue, as_service: Service, as_method: Method);

    pub(super) fn new(pool: &'p Pool<'p>, id: Id) -> Self {
        Self { pool, id }
    }

    pub(super) fn node(self) -> &'p Node<'p> {
        &self.pool.nodes[self.id]
    }

    pub(super) fn other(self, id: Id) -> Self {
        Self { id, ..self }
    }

    pub fn decl(self) -> Decl<'p> {
        self.node().decl
    }

    pub fn name(self) -> &'p str {
        self.decl().name()
    }

    /// With no leading dot. For a file, its package.
    pub fn full_name(self) -> String {
        let mut parts: Vec<&str> = self.scopes().map(Self::name).filter(|name| !name.is_empty()).collect();
        parts.reverse();
        parts.join(".")
    }

    pub fn parent(self) -> Self {
        self.other(self.node().parent)
    }

    /// The package, message or service that its name belongs to.
    pub fn scope(self) -> Self {
        self.other(self.node().scope)
    }

    /// Itself, its scope, and so on to the root.
    pub fn scopes(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |item| (!matches!(item.decl(), Decl::Root)).then(|| item.scope()))
    }

    /// What a name means directly in this scope, whichever file declares it.
    pub fn member(self, name: &str) -> Option<Self> {
        self.pool.symbols.get(&(self.id, name)).map(|id| self.other(*id))
    }

    /// The declarations directly inside it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let inside = move |id: Id| (id < self.node().end).then(|| self.other(id));
        std::iter::successors(inside(self.id + 1), move |child| inside(child.node().end))
    }

    /// Itself, and the declarations inside it at any depth.
    pub fn all(self) -> impl Iterator<Item = Self> {
        (self.id..self.node().end).map(move |id| self.other(id))
    }

    /// The item of its file.
    pub fn top(self) -> Self {
        self.other(self.node().file_id)
    }

    pub fn file(self) -> &'p File {
        self.node().file
    }

    pub fn edition(self) -> tree::Edition {
        self.file().tree.as_ref().map(|tree| tree.edition).unwrap_or_default()
    }

    /// Its file's imports, each with the item of the imported file.
    pub fn imports(self) -> impl Iterator<Item = (&'p tree::Import, Option<Self>)> {
        let (imports, files): (&[_], &[_]) = match (self.top().decl(), &self.top().node().links) {
            (Decl::File(tree), Links::File(files)) => (&tree.imports, files),
            _ => (&[], &[]),
        };
        imports.iter().zip(files.iter().map(move |file| file.map(|id| self.other(id))))
    }

    pub fn features(self) -> Features {
        self.node().features
    }

    /// Its standard options.
    pub fn options(self) -> Values<'p> {
        let bytes = &self.node().options;
        let message = if bytes.is_empty() { None } else { self.pool.google(STANDARD_ROOT, self.decl().terms().1) };
        Values::new(message, bytes)
    }

    /// Where the declaration starts.
    pub fn origin(self) -> Origin {
        self.file().at(self.decl().head().map_or(0, |head| head.at))
    }

    /// Where its name is.
    pub fn name_at(self) -> usize {
        self.decl().head().map_or(0, |head| head.name.at)
    }

    /// An error at its name.
    pub(super) fn error(self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        let at = if matches!(self.decl(), Decl::ExtensionRange(_)) { self.decl().head().map(|it| it.at) } else { None };
        self.error_at(at.unwrap_or(self.name_at()), message, help)
    }

    /// An error at a position in its file. A descriptor has no positions, so there it names the item.
    pub(super) fn error_at(self, at: usize, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        let (file, message) = (self.file(), message.into());
        let message = match file.source {
            Some(_) => message,
            None => format!("{}, at `{}`: {message}", file.name, self.full_name()),
        };
        Diagnostic::error(&file.at(at), message, help)
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> Clone for Typed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Typed<'_, T> {}

impl<'p, T> Deref for Typed<'p, T> {
    type Target = Item<'p>;

    fn deref(&self) -> &Item<'p> {
        &self.item
    }
}
