//! The JSON form of [`Nullable`].

use super::{Json, Place, Slot, View, shape::OrNull};
use crate::Nullable;

impl<T: Json> OrNull for Nullable<T> {
    fn set_null(&mut self) {
        *self = Self::Null;
    }

    fn fill(&mut self) -> Place<'_> {
        *self = Self::Value(T::blank());
        self.value_mut().map_or(Place::Null, T::place)
    }
}

impl<T: Json> Slot for Nullable<T> {
    fn get(&self) -> Option<View<'_>> {
        match self {
            Self::Absent => None,
            Self::Null => Some(View::Null),
            Self::Value(value) => Some(value.view()),
        }
    }

    fn fill(&mut self) -> Place<'_> {
        Place::Nullable(self)
    }

    fn clear(&mut self) {
        *self = Self::Absent;
    }
}
