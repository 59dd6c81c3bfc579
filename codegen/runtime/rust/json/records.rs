//! What a record tells the reader and the writer about itself.

use super::{Error, Json, Pending, Slot, View, Writer, shape::Map};
use crate::{ResourceKind, Unknown};

/// A struct that is an object in JSON.
pub trait Record: Storage {
    fn rules(&self) -> &'static Rules;

    /// Where the member of this name goes.
    fn member(&mut self, name: &str) -> Member<'_>;

    fn write(&self, out: &mut Writer<'_>);
}

/// The part of [`Record`] that is the same for every struct.
pub trait Storage {
    fn unknown(&mut self) -> &mut Unknown;

    fn reset(&mut self);
}

/// What holds for a record as a whole.
pub struct Rules {
    /// ProtoJSON's spelling, in which a member that is unknown or given twice is refused.
    pub canonical: bool,
    pub null: Null,
    pub required: &'static [&'static str],
    /// The members whose types take `null` as a value.
    pub nullable: &'static [&'static str],
    /// Other names for members, each with the usual one.
    pub aliases: &'static [(&'static str, &'static str)],
    /// The members whose integers may be in quotes, although the record is not ProtoJSON.
    pub quoted: &'static [&'static str],
    /// Those of them that are written in quotes too.
    pub written_quoted: &'static [&'static str],
    /// The kind of Kubernetes object that it is, if it has an `apiVersion` and a `kind`.
    pub resource: Option<ResourceKind>,
}

/// What `null` means in a member whose type does not take it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Null {
    Refuse,
    /// Unset, and written back for as long as the member stays so.
    Remember,
    /// Unset.
    Skip,
}

impl Rules {
    pub const PLAIN: Self = Self {
        canonical: false,
        null: Null::Refuse,
        required: &[],
        nullable: &[],
        aliases: &[],
        quoted: &[],
        written_quoted: &[],
        resource: None,
    };
    pub const KUBERNETES: Self = Self { null: Null::Remember, ..Self::PLAIN };
    pub const PROTOJSON: Self = Self { canonical: true, null: Null::Skip, ..Self::PLAIN };
}

/// Where a member goes.
pub enum Member<'a> {
    Optional(&'a mut dyn Slot),
    /// With its position in [`Rules::required`].
    Required(u32, &'a mut dyn Json),
    /// As `Required`, but `null` reads as an empty list where the record's rule allows it.
    RequiredList(u32, &'a mut dyn Json),
    /// A field whose zero is left out.
    Implicit(&'a mut dyn Json),
    Case(&'a mut dyn Cases),
    Rest(&'a mut dyn Map),
    Undeclared,
    /// It is not known, because a pattern gave up on the name.
    TooCostly,
}

/// The enum of a protobuf oneof.
pub trait Oneof: Sized {
    fn read(name: &str, value: Pending<'_, '_>) -> Result<Self, Error>;

    fn member(&self) -> (&'static str, &dyn Json);
}

/// The field that holds a [`Oneof`].
pub trait Cases {
    fn get(&self) -> Option<(&'static str, View<'_>)>;

    fn read(&mut self, name: &str, value: Pending<'_, '_>) -> Result<(), Error>;
}

impl<T: Oneof> Cases for Option<T> {
    fn get(&self) -> Option<(&'static str, View<'_>)> {
        let (name, value) = self.as_ref()?.member();
        Some((name, value.view()))
    }

    fn read(&mut self, name: &str, value: Pending<'_, '_>) -> Result<(), Error> {
        *self = Some(T::read(name, value)?);
        Ok(())
    }
}
