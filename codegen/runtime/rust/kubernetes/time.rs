//! `Time` and `MicroTime`.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    time::SystemTime,
};

use chrono::{DateTime, TimeZone, Utc};

#[cfg(feature = "serde")]
use crate::json;
use crate::{
    Unknown,
    clock::{self, TimeError},
};

/// The digits of a second's fraction in a `MicroTime`. An API server parses no other number of them.
const MICRO_DIGITS: usize = 6;

/// The number of digits in the fraction of a second, in RFC 3339 text.
fn fraction_digits(text: &str) -> usize {
    text.split_once('.').map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count())
}

/// Nanoseconds, cut down to so many digits.
fn truncate(nanos: i32, digits: usize) -> i32 {
    nanos - nanos % 10_i32.pow(9 - digits as u32)
}

macro_rules! time {
    ($(#[$doc:meta])* $ty:ident, $name:literal, $digits:literal) => {
        $(#[$doc])*
        ///
        /// The default is Go's zero time: `null` in JSON, an empty message in protobuf, and before
        /// every other time. A time that was read from JSON is written back with the same offset and
        /// digits. Equality and order ignore those.
        #[derive(Clone, Default)]
        pub struct $ty {
            seconds: Option<i64>,
            nanos: Option<i32>,
            spelling: Option<Box<str>>,
            pub(crate) unknown: Unknown,
        }

        impl $ty {
            /// The present time, to the precision that Kubernetes keeps.
            pub fn now() -> Self {
                SystemTime::now().into()
            }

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
                let nanos = if $digits == MICRO_DIGITS { truncate(nanos, MICRO_DIGITS) } else { nanos };
                self.spelling.as_deref().map_or_else(|| clock::format(seconds, nanos, $digits), |text| Ok(text.into()))
            }

            /// Keeps only the precision that Kubernetes does.
            pub(super) fn truncated(seconds: i64, nanos: i32) -> Self {
                Self::from_unix(seconds, truncate(nanos, $digits))
            }
        }

        impl PartialEq for $ty {
            fn eq(&self, other: &Self) -> bool {
                self.to_unix() == other.to_unix() && self.unknown == other.unknown
            }
        }

        impl Eq for $ty {}

        impl Ord for $ty {
            fn cmp(&self, other: &Self) -> Ordering {
                (self.to_unix(), &self.unknown).cmp(&(other.to_unix(), &other.unknown))
            }
        }

        impl PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl fmt::Display for $ty {
            /// RFC 3339. The zero time is the start of the year 1, as in Go.
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match (self.to_rfc3339(), self.to_unix()) {
                    (Ok(text), _) => formatter.pad(&text),
                    (_, None) => formatter.pad("0001-01-01T00:00:00Z"),
                    (_, Some((seconds, nanos))) => write!(formatter, "{seconds} s and {nanos} ns after 1970"),
                }
            }
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }

        impl Hash for $ty {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.to_unix().hash(state);
            }
        }

        impl FromStr for $ty {
            type Err = TimeError;

            fn from_str(text: &str) -> Result<Self, TimeError> {
                let (seconds, nanos) = clock::parse(text)?;
                let has_usual_digits = fraction_digits(text) == $digits;
                if $digits == MICRO_DIGITS && !has_usual_digits {
                    return Ok(Self::truncated(seconds, nanos));
                }
                let usual = (has_usual_digits && text.ends_with('Z'))
                    || clock::format(seconds, nanos, $digits).as_deref() == Ok(text);
                Ok(Self { spelling: (!usual).then(|| text.into()), ..Self::from_unix(seconds, nanos) })
            }
        }

        impl From<SystemTime> for $ty {
            /// Keeps only the precision that Kubernetes does.
            fn from(time: SystemTime) -> Self {
                let (seconds, nanos) = clock::from_system(time);
                Self::truncated(seconds, nanos)
            }
        }

        impl TryFrom<&$ty> for SystemTime {
            type Error = TimeError;

            fn try_from(time: &$ty) -> Result<Self, TimeError> {
                let (seconds, nanos) = time.to_unix().ok_or(ZERO)?;
                clock::to_system(seconds, nanos)
            }
        }

        impl<Zone: TimeZone> From<DateTime<Zone>> for $ty {
            /// Keeps only the precision that Kubernetes does.
            fn from(time: DateTime<Zone>) -> Self {
                // chrono counts a leap second as more nanoseconds.
                Self::truncated(time.timestamp(), time.timestamp_subsec_nanos().min(999_999_999) as i32)
            }
        }

        impl TryFrom<&$ty> for DateTime<Utc> {
            type Error = TimeError;

            fn try_from(time: &$ty) -> Result<Self, TimeError> {
                let (seconds, nanos) = time.to_unix().ok_or(ZERO)?;
                u32::try_from(nanos).ok().and_then(|nanos| Self::from_timestamp(seconds, nanos)).ok_or(clock::OUT_OF_RANGE)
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

pub(super) const ZERO: TimeError = TimeError("the zero time is not an instant");

time! {
    /// An instant, which Kubernetes keeps to the second.
    Time, "Time", 0
}

time! {
    /// An instant, which Kubernetes keeps to the microsecond. JSON always gets six digits of it.
    MicroTime, "MicroTime", 6
}
