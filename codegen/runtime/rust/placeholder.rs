//! A first value for a type from another crate, which need not have a `Default`.

use std::marker::PhantomData;

/// What a required field of a mapped type holds until it is set or read.
#[doc(hidden)]
pub trait Placeholder {
    fn placeholder() -> Self;
}

/// A method call on a reference to this finds [`ByDefault`] if that applies, and otherwise [`BySample`].
#[doc(hidden)]
pub struct Maker<T>(pub PhantomData<T>);

#[doc(hidden)]
pub trait ByDefault<T> {
    fn make(&self, samples: &[&str]) -> T;
}

impl<T: Default> ByDefault<T> for Maker<T> {
    fn make(&self, _: &[&str]) -> T {
        T::default()
    }
}

#[doc(hidden)]
pub trait BySample<T> {
    /// Reads the first of the JSON texts that it can.
    fn make(&self, samples: &[&str]) -> T;
}

#[cfg(feature = "serde")]
impl<T: serde::de::DeserializeOwned> BySample<T> for &Maker<T> {
    fn make(&self, samples: &[&str]) -> T {
        samples.iter().find_map(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| {
            let name = std::any::type_name::<T>();
            panic!(
                "`{name}` has no `Default` and reads none of {samples:?}; give it a `placeholder` in schemaweld.toml"
            )
        })
    }
}

/// Implements [`Placeholder`], given the JSON of the emptiest values that the type's schema allows.
#[doc(hidden)]
#[macro_export]
macro_rules! __placeholder {
    ($ty:ty $(, $sample:literal)*) => {
        impl $crate::Placeholder for $ty {
            fn placeholder() -> Self {
                #[allow(unused_imports)]
                use $crate::{ByDefault, BySample};
                (&$crate::Maker::<Self>(::std::marker::PhantomData)).make(&[$($sample),*])
            }
        }
    };
}
#[doc(hidden)]
pub use __placeholder as placeholder;
