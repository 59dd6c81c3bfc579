//! Messages that are no objects in JSON: those that are their one field, or one of their fields.

use super::{Error, Json, Leaf, Node, Oneof, Place, Reader, View};

/// The field that a message is written as: the first that is set and not zero, or else the first that is set.
pub fn chosen<'a>(cases: &[Option<&'a dyn Json>], otherwise: &'a dyn Json) -> &'a dyn Json {
    let mut set = cases.iter().flatten().copied();
    set.clone().find(|case| !case.view().is_zero()).or_else(|| set.next()).unwrap_or(otherwise)
}

pub fn if_set<T: Json>(field: &Option<T>) -> Option<&dyn Json> {
    Some(field.as_ref()?)
}

pub fn if_not_zero(field: &dyn Json) -> Option<&dyn Json> {
    (!field.view().is_zero()).then_some(field)
}

pub fn if_in_oneof<T: Oneof>(field: &Option<T>) -> Option<&dyn Json> {
    Some(field.as_ref()?.member().1)
}

/// Stands for the field of a message whose `type` chooses none.
pub struct NoCase;

impl Leaf for NoCase {
    fn read(&mut self, _: &Node<'_>, _: &mut Reader) -> Result<(), Error> {
        self.write().map(drop)
    }

    fn write(&self) -> Result<Node<'_>, Error> {
        Err(Error::new("the message's `type` chooses none of its fields"))
    }
}

impl Json for NoCase {
    fn blank() -> Self {
        Self
    }

    fn view(&self) -> View<'_> {
        View::Leaf(self)
    }

    fn place(&mut self) -> Place<'_> {
        Place::Leaf(self)
    }
}

/// `Json` and serde's traits, for a message that is its one field and has its own spelling of numbers.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_one_field {
    ($ty:ty, $field:ident, canonical: $canonical:literal) => {
        $crate::json::shape!(
            $ty,
            |this| $crate::json::View::InDialect(&this.$field, $canonical),
            $crate::json::Place::InDialect(&mut this.$field, $canonical)
        );
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_one_field as one_field;

/// `Json` and serde's traits, for a message that implements `Union` with a variant for each field.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_choice {
    ($ty:ty) => {
        $crate::json::shape!(
            $ty,
            |this| $crate::json::View::InDialect($crate::json::Union::value(this), false),
            $crate::json::Place::Union(this)
        );
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_choice as choice;
