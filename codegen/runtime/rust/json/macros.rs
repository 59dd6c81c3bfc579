//! The impls that are the same for every generated type of a kind.

/// `Serialize` and `Deserialize`, for a type that implements `Json`.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_serde_impls {
    ($ty:ty) => {
        impl $crate::json::serde::Serialize for $ty {
            fn serialize<__S: $crate::json::serde::Serializer>(&self, to: __S) -> Result<__S::Ok, __S::Error> {
                $crate::json::serialize(self, to)
            }
        }

        impl<'de> $crate::json::serde::Deserialize<'de> for $ty {
            fn deserialize<__D: $crate::json::serde::Deserializer<'de>>(from: __D) -> Result<Self, __D::Error> {
                let mut value = <Self as Default>::default();
                $crate::json::deserialize(&mut value, from)?;
                Ok(value)
            }
        }
    };
}
pub use __json_serde_impls as serde_impls;

/// `Json`, from an expression for each of its two methods.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_shape {
    ($ty:ty, |$this:ident| $view:expr, $place:expr) => {
        impl $crate::json::Json for $ty {
            #[inline]
            fn blank() -> Self {
                Default::default()
            }

            fn view(&self) -> $crate::json::View<'_> {
                let $this = self;
                $view
            }

            fn place(&mut self) -> $crate::json::Place<'_> {
                let $this = self;
                $place
            }
        }
    };
}
pub use __json_shape as shape;

/// `Json` and serde's traits, for a type that implements `Record`.
///
/// It lists the fields that `Default` sets and that reading might not overwrite. Those are cleared first.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_record {
    ($ty:ty $(, $preset:ident)*) => {
        impl $crate::json::Storage for $ty {
            fn unknown(&mut self) -> &mut $crate::Unknown {
                &mut self.unknown
            }

            fn reset(&mut self) {
                *self = Default::default();
                $(self.$preset = Default::default();)*
            }
        }

        $crate::json::shape!(
            $ty,
            |this| $crate::json::View::Record(this, &this.unknown),
            {
                $(this.$preset = Default::default();)*
                $crate::json::Place::Record(this)
            }
        );
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_record as record;

/// `Json` and serde's traits, for a type that implements `Tuple`.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_tuple {
    ($ty:ty) => {
        $crate::json::shape!($ty, |this| $crate::json::View::Tuple(this), $crate::json::Place::Tuple(this));
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_tuple as tuple;

/// `Json` and serde's traits, for a type that implements `Union`.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_union {
    ($ty:ty) => {
        $crate::json::shape!(
            $ty,
            |this| $crate::json::Json::view($crate::json::Union::value(this)),
            $crate::json::Place::Union(this)
        );
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_union as union;

/// As `union!`, for a type that implements `Tagged` too.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_tagged_union {
    ($ty:ty) => {
        $crate::json::shape!($ty, |this| $crate::json::Tagged::view(this), $crate::json::Place::Union(this));
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_tagged_union as tagged_union;

/// `Json` and serde's traits, for a struct that is written as its one field.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_transparent {
    ($ty:ty, $field:tt) => {
        $crate::json::shape!(
            $ty,
            |this| $crate::json::Json::view(&this.$field),
            $crate::json::Json::place(&mut this.$field)
        );
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_transparent as transparent;

/// `Json` and serde's traits, for a type that implements `Leaf`.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_leaf {
    ($ty:ty) => {
        $crate::json::shape!($ty, |this| $crate::json::View::Leaf(this), $crate::json::Place::Leaf(this));
        $crate::json::serde_impls!($ty);
    };
}
pub use __json_leaf as leaf;

/// The JSON form of a type from another crate, through its own serde impls.
///
/// A slot and a list of them are leaves too, so that a value is read there without a placeholder.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_mapped {
    (@leaf $holder:ty, |$this:ident, $value:ident: $ty:ty| $store:expr) => {
        impl $crate::json::Leaf for $holder {
            fn read(
                &mut self,
                node: &$crate::json::Node<'_>,
                _: &mut $crate::json::Reader,
            ) -> Result<(), $crate::json::Error> {
                let $this = self;
                let $value: $ty = $crate::json::serde::Deserialize::deserialize(node.to_value()?)
                    .map_err($crate::json::Error::new)?;
                $store;
                Ok(())
            }

            fn write(&self) -> Result<$crate::json::Node<'_>, $crate::json::Error> {
                $crate::json::Node::of_serde(self)
            }
        }
    };
    ($ty:ty) => {
        $crate::json::mapped!(@leaf $ty, |this, value: $ty| *this = value);
        $crate::json::mapped!(@leaf Option<$ty>, |slot, value: $ty| *slot = Some(value));
        $crate::json::mapped!(@leaf Vec<$ty>, |list, value: $ty| Vec::push(list, value));

        impl $crate::json::Json for $ty {
            fn view(&self) -> $crate::json::View<'_> {
                $crate::json::View::Leaf(self)
            }

            fn place(&mut self) -> $crate::json::Place<'_> {
                $crate::json::Place::Leaf(self)
            }

            fn blank() -> Self {
                $crate::Placeholder::placeholder()
            }

            fn place_in_slot(slot: &mut Option<Self>) -> $crate::json::Place<'_> {
                $crate::json::Place::Leaf(slot)
            }

            fn place_in_list(list: &mut Vec<Self>) -> $crate::json::Place<'_> {
                $crate::json::Place::Leaf(list)
            }
        }
    };
}
pub use __json_mapped as mapped;

/// Whether a pattern is found in a member's name. For a guard in `Record::member`, which it may return from.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_has_pattern {
    ($name:expr, $pattern:literal) => {{
        static PATTERN: $crate::json::Pattern = $crate::json::Pattern::new(::std::borrow::Cow::Borrowed($pattern));
        let Some(is_found) = PATTERN.is_in($name) else { return $crate::json::Member::TooCostly };
        is_found
    }};
}
pub use __json_has_pattern as has_pattern;
