//! `Time` and `MicroTime`.

use std::{
    hash::{Hash, Hasher},
    str::FromStr,
    time::SystemTime,
};

#[cfg(feature = "serde")]
use crate::json;
use crate::{
    Unknown,
    clock::{self, TimeError},
};

/// Whether RFC 3339 text is what [`clock::format`] would write, judging only the common spelling.
fn is_usual(text: &str, digits: usize) -> bool {
    let fraction = if digits == 0 { 0 } else { 1 + digits };
    text.ends_with('Z') && text.len() == "2024-05-01T12:00:00Z".len() + fraction
}

macro_rules! time {
    ($(#[$doc:meta])* $ty:ident, $name:literal, $digits:literal) => {
        $(#[$doc])*
        ///
        /// The default is Go's zero time: `null` in JSON, and an empty message in protobuf. A time
        /// that was read from JSON is written back in the same spelling. Equality ignores that.
        #[derive(Clone, Debug, Default)]
        pub struct $ty {
            seconds: Option<i64>,
            nanos: Option<i32>,
            spelling: Option<Box<str>>,
            pub(crate) unknown: Unknown,
        }

        impl $ty {
            /// The time that is so many seconds and nanoseconds after the start of 1970.
            pub fn from_unix(seconds: i64, nanos: i32) -> Self {
                Self { seconds: Some(seconds), nanos: Some(nanos), ..Self::default() }
            }

            /// Its seconds and nanoseconds since the start of 1970, unless it is the zero time.
            pub fn to_unix(&self) -> Option<(i64, i32)> {
                (!self.is_zero()).then(|| (self.seconds.unwrap_or(0), self.nanos.unwrap_or(0)))
            }

            /// Whether it is Go's zero time.
            pub fn is_zero(&self) -> bool {
                self.seconds.is_none() && self.nanos.is_none()
            }

            /// Its spelling in JSON. It is an error for the zero time, and past the year 9999.
            pub fn to_rfc3339(&self) -> Result<String, TimeError> {
                let (seconds, nanos) = self.to_unix().ok_or(ZERO)?;
                self.spelling.as_deref().map_or_else(|| clock::format(seconds, nanos, $digits), |text| Ok(text.into()))
            }
        }

        impl PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                self.to_unix() == other.to_unix() && self.unknown == other.unknown
            }
        }

        impl Eq for $ty {}

        impl Hash for $ty {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.to_unix().hash(state);
            }
        }

        impl FromStr for $ty {
            type Err = TimeError;

            fn from_str(text: &str) -> Result<Self, TimeError> {
                let (seconds, nanos) = clock::parse(text)?;
                let usual = is_usual(text, $digits) || clock::format(seconds, nanos, $digits).as_deref() == Ok(text);
                Ok(Self { spelling: (!usual).then(|| text.into()), ..Self::from_unix(seconds, nanos) })
            }
        }

        impl From<SystemTime> for $ty {
            /// Keeps only the precision that Kubernetes does.
            fn from(time: SystemTime) -> Self {
                let (seconds, nanos) = clock::from_system(time);
                Self::from_unix(seconds, nanos - nanos % 10_i32.pow(9 - $digits))
            }
        }

        impl TryFrom<&$ty> for SystemTime {
            type Error = TimeError;

            fn try_from(time: &$ty) -> Result<Self, TimeError> {
                let (seconds, nanos) = time.to_unix().ok_or(ZERO)?;
                clock::to_system(seconds, nanos)
            }
        }

        #[cfg(feature = "prost")]
        impl crate::wire::Fields for $ty {
            fn read_field(&mut self, r: &mut crate::wire::Reader<'_>) -> crate::wire::Result {
                self.spelling = None;
                match r.number() {
                    1 => r.optional("seconds", &mut self.seconds),
                    2 => r.optional("nanos", &mut self.nanos),
                    _ => r.unknown(),
                }?;
                match self.to_unix() {
                    Some((seconds, nanos)) if r.is_at_end() && !clock::can_format(seconds, nanos) => {
                        Err(crate::wire::error(clock::OUT_OF_RANGE.0))
                    }
                    _ => Ok(()),
                }
            }

            fn write_fields(&self, w: &mut crate::wire::Writer<'_>) {
                w.optional(1, &self.seconds);
                w.optional(2, &self.nanos);
            }
        }

        #[cfg(feature = "prost")]
        crate::wire::message!($ty, "k8s.io.apimachinery.pkg.apis.meta.v1", $name);

        #[cfg(feature = "serde")]
        impl json::Leaf for $ty {
            fn read(&mut self, node: &json::Node<'_>, _: &mut json::Reader) -> Result<(), json::Error> {
                *self = if matches!(node, json::Node::Null) { Self::default() } else { clock::from_node(node)? };
                Ok(())
            }

            fn write(&self) -> Result<json::Node<'_>, json::Error> {
                if self.is_zero() { Ok(json::Node::Null) } else { Ok(self.to_rfc3339().map_err(json::Error::new)?.into()) }
            }

            fn kinds(&self) -> json::Kinds {
                json::Kinds::STRING.or(json::Kinds::NULL)
            }
        }

        #[cfg(feature = "serde")]
        json::leaf!($ty);
    };
}

const ZERO: TimeError = TimeError("the zero time is not an instant");

time! {
    /// An instant, which Kubernetes keeps to the second.
    Time, "Time", 0
}

time! {
    /// An instant, which Kubernetes keeps to the microsecond.
    MicroTime, "MicroTime", 6
}
