//! `Timestamp` and `Duration`.

use std::{ops::RangeInclusive, str::FromStr, time::SystemTime};

#[cfg(feature = "serde")]
use crate::json;
use crate::{
    Unknown,
    clock::{self, Fraction, NANOS_PER_SECOND, TimeError},
};

/// The years 1 to 9999.
const TIMESTAMP_SECONDS: RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;
/// Ten thousand years either way.
const DURATION_SECONDS: RangeInclusive<i64> = -315_576_000_000..=315_576_000_000;

const DURATION_OUT_OF_RANGE: TimeError = TimeError("the duration is out of range");

/// An instant. Its JSON is RFC 3339 text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timestamp {
    /// Seconds since the start of 1970, in UTC.
    pub seconds: i64,
    /// Nanoseconds after those, from 0 to 999,999,999.
    pub nanos: i32,
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

impl Timestamp {
    /// The time that is so many seconds and nanoseconds after the start of 1970.
    pub fn new(seconds: i64, nanos: i32) -> Self {
        Self { seconds, nanos, unknown: Unknown::default() }
    }

    /// Its spelling in JSON. It is an error outside the years 1 to 9999.
    pub fn to_rfc3339(&self) -> Result<String, TimeError> {
        if !TIMESTAMP_SECONDS.contains(&self.seconds) {
            return Err(clock::OUT_OF_RANGE);
        }
        clock::format(self.seconds, self.nanos, 0)
    }
}

impl FromStr for Timestamp {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let (seconds, nanos) = clock::parse(text)?;
        if TIMESTAMP_SECONDS.contains(&seconds) { Ok(Self::new(seconds, nanos)) } else { Err(clock::OUT_OF_RANGE) }
    }
}

impl From<SystemTime> for Timestamp {
    fn from(time: SystemTime) -> Self {
        let (seconds, nanos) = clock::from_system(time);
        Self::new(seconds, nanos)
    }
}

impl TryFrom<&Timestamp> for SystemTime {
    type Error = TimeError;

    fn try_from(time: &Timestamp) -> Result<Self, TimeError> {
        clock::to_system(time.seconds, time.nanos)
    }
}

impl TryFrom<Timestamp> for SystemTime {
    type Error = TimeError;

    fn try_from(time: Timestamp) -> Result<Self, TimeError> {
        Self::try_from(&time)
    }
}

/// A span of time, which may be negative. Its JSON is text such as `"1.500s"`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Duration {
    /// Whole seconds.
    pub seconds: i64,
    /// The rest, in nanoseconds, with the same sign.
    pub nanos: i32,
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

impl Duration {
    /// A span of so many seconds and nanoseconds.
    pub fn new(seconds: i64, nanos: i32) -> Self {
        Self { seconds, nanos, unknown: Unknown::default() }
    }

    /// Its spelling in JSON. It is an error past 10,000 years, or if the parts differ in sign.
    pub fn to_text(&self) -> Result<String, TimeError> {
        let (negative, positive) = (self.seconds < 0 || self.nanos < 0, self.seconds > 0 || self.nanos > 0);
        if !DURATION_SECONDS.contains(&self.seconds) || self.nanos / NANOS_PER_SECOND != 0 || (negative && positive) {
            return Err(DURATION_OUT_OF_RANGE);
        }
        let fraction = Fraction { nanos: self.nanos.unsigned_abs(), digits: 0 };
        Ok(format!("{}{}{fraction}s", if negative { "-" } else { "" }, self.seconds.unsigned_abs()))
    }
}

impl FromStr for Duration {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        const MALFORMED: TimeError = TimeError("expected a duration in seconds, such as 1.5s");
        let number = text.strip_suffix('s').ok_or(MALFORMED)?;
        let (sign, number) = number.strip_prefix('-').map_or((1, number), |rest| (-1, rest));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) || fraction.len() > 9 {
            return Err(MALFORMED);
        }
        let seconds = whole.parse().ok().filter(|seconds| DURATION_SECONDS.contains(seconds));
        let nanos = fraction.parse::<i32>().map_err(|_| MALFORMED)? * 10_i32.pow(9 - fraction.len() as u32);
        Ok(Self::new(i64::from(sign) * seconds.ok_or(DURATION_OUT_OF_RANGE)?, sign * nanos))
    }
}

impl TryFrom<std::time::Duration> for Duration {
    type Error = TimeError;

    fn try_from(span: std::time::Duration) -> Result<Self, TimeError> {
        let seconds = i64::try_from(span.as_secs()).map_err(|_| DURATION_OUT_OF_RANGE)?;
        Ok(Self::new(seconds, span.subsec_nanos() as i32))
    }
}

impl TryFrom<&Duration> for std::time::Duration {
    type Error = TimeError;

    fn try_from(span: &Duration) -> Result<Self, TimeError> {
        match (u64::try_from(span.seconds), span.nanos) {
            (Ok(seconds), nanos @ 0..NANOS_PER_SECOND) => Ok(Self::new(seconds, nanos.unsigned_abs())),
            _ => Err(DURATION_OUT_OF_RANGE),
        }
    }
}

impl TryFrom<Duration> for std::time::Duration {
    type Error = TimeError;

    fn try_from(span: Duration) -> Result<Self, TimeError> {
        Self::try_from(&span)
    }
}

macro_rules! codecs {
    ($ty:ident, $name:literal, $to_text:ident) => {
        #[cfg(feature = "prost")]
        impl crate::wire::Fields for $ty {
            fn read_field(&mut self, r: &mut crate::wire::Reader<'_>) -> crate::wire::Result {
                match r.number() {
                    1 => r.plain("seconds", &mut self.seconds),
                    2 => r.plain("nanos", &mut self.nanos),
                    _ => r.unknown(),
                }
            }

            fn write_fields(&self, w: &mut crate::wire::Writer<'_>) {
                w.implicit(1, &self.seconds);
                w.implicit(2, &self.nanos);
            }
        }

        #[cfg(feature = "prost")]
        crate::wire::message!($ty, "google.protobuf", $name);

        #[cfg(feature = "serde")]
        impl json::Leaf for $ty {
            fn read(&mut self, node: &json::Node<'_>, _: &mut json::Reader) -> Result<(), json::Error> {
                clock::from_node(node).map(|read| *self = read)
            }

            fn write(&self) -> Result<json::Node<'_>, json::Error> {
                Ok(self.$to_text().map_err(json::Error::new)?.into())
            }

            fn kinds(&self) -> json::Kinds {
                json::Kinds::STRING
            }
        }

        #[cfg(feature = "serde")]
        json::leaf!($ty);
    };
}

codecs!(Timestamp, "Timestamp", to_rfc3339);
codecs!(Duration, "Duration", to_text);
