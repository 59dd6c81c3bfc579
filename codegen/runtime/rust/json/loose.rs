//! The JSON form of [`Loose`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Json, Place, View, shape::OrOther};
use crate::Loose;

impl<T: Json> Json for Loose<T> {
    #[inline]
    fn blank() -> Self {
        Self::Typed(T::blank())
    }

    fn view(&self) -> View<'_> {
        match self {
            Self::Typed(value) => value.view(),
            Self::Other(value) => View::Value(value),
        }
    }

    fn place(&mut self) -> Place<'_> {
        Place::Loose(self)
    }
}

impl<T: Json> OrOther for Loose<T> {
    fn set_other(&mut self, value: Value) {
        *self = Self::Other(value);
    }

    fn fill(&mut self) -> Place<'_> {
        *self = Self::blank();
        self.typed_mut().map_or(Place::Null, T::place)
    }
}

impl<T: Json> Serialize for Loose<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        super::serialize(self, serializer)
    }
}

impl<'de, T: Json> Deserialize<'de> for Loose<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut value = Self::blank();
        super::deserialize(&mut value, deserializer)?;
        Ok(value)
    }
}
