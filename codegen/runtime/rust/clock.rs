//! Instants as seconds and nanoseconds since 1970, as RFC 3339 text, and as `SystemTime`.

use std::{
    fmt::{self, Write},
    time::{Duration, SystemTime},
};

use chrono::{DateTime, Datelike, Timelike};

pub(crate) const NANOS_PER_SECOND: i32 = 1_000_000_000;

/// Text that is not a time or a duration, or one that is out of range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeError(pub(crate) &'static str);

impl fmt::Display for TimeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl std::error::Error for TimeError {}

pub(crate) const OUT_OF_RANGE: TimeError = TimeError("the time is out of range");

pub(crate) fn parse(text: &str) -> Result<(i64, i32), TimeError> {
    const MALFORMED: TimeError = TimeError("expected an RFC 3339 time such as 2024-05-01T12:00:00Z");
    // RFC 3339 allows a space, lower case and leap seconds. Protobuf and Kubernetes do not.
    if text.bytes().any(|byte| matches!(byte, b' ' | b't' | b'z' | 0x80..)) {
        return Err(MALFORMED);
    }
    let time = DateTime::parse_from_rfc3339(text).map_err(|_| MALFORMED)?;
    let nanos = i32::try_from(time.nanosecond()).ok().filter(|&nanos| nanos < NANOS_PER_SECOND);
    Ok((time.timestamp(), nanos.ok_or(MALFORMED)?))
}

/// Whether an instant is in the years 0 to 9999, which are all that RFC 3339 can spell.
pub(crate) fn can_format(seconds: i64, nanos: i32) -> bool {
    (-62_167_219_200..=253_402_300_799).contains(&seconds) && checked_nanos(nanos).is_ok()
}

/// Spells an instant in UTC, with a fraction of at least `digits` digits.
pub(crate) fn format(seconds: i64, nanos: i32, digits: usize) -> Result<String, TimeError> {
    let time = DateTime::from_timestamp(seconds, 0).map(|time| time.naive_utc());
    let time = time.filter(|_| can_format(seconds, nanos)).ok_or(OUT_OF_RANGE)?;
    let nanos = nanos.unsigned_abs();
    let year = time.year().unsigned_abs();
    let pairs = [year / 100, year % 100, time.month(), time.day(), time.hour(), time.minute(), time.second()];
    // chrono's own formatting takes several times as long, and Kubernetes objects are full of times.
    let mut whole = *b"0000-00-00T00:00:00Z";
    for (at, pair) in [0, 2, 5, 8, 11, 14, 17].into_iter().zip(pairs) {
        whole[at] += (pair / 10) as u8;
        whole[at + 1] += (pair % 10) as u8;
    }
    let mut text = String::from_utf8(whole.to_vec()).unwrap_or_default();
    if nanos > 0 || digits > 0 {
        text.pop();
        // Writing to a string cannot fail.
        let _ = write!(text, "{}Z", Fraction { nanos, digits });
    }
    Ok(text)
}

/// A decimal point and 3, 6 or 9 digits: as few as are exact, and at least `digits`. Or nothing.
pub(crate) struct Fraction {
    pub(crate) nanos: u32,
    pub(crate) digits: usize,
}

impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.nanos, self.digits) {
            (0, 0) => Ok(()),
            (nanos, ..=3) if nanos % 1_000_000 == 0 => write!(formatter, ".{:03}", nanos / 1_000_000),
            (nanos, ..=6) if nanos % 1_000 == 0 => write!(formatter, ".{:06}", nanos / 1_000),
            (nanos, _) => write!(formatter, ".{nanos:09}"),
        }
    }
}

fn checked_nanos(nanos: i32) -> Result<u32, TimeError> {
    if (0..NANOS_PER_SECOND).contains(&nanos) { Ok(nanos.unsigned_abs()) } else { Err(OUT_OF_RANGE) }
}

pub(crate) fn from_system(time: SystemTime) -> (i64, i32) {
    let total = match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i128,
        Err(before) => -(before.duration().as_nanos() as i128),
    };
    (total.div_euclid(NANOS_PER_SECOND.into()) as i64, total.rem_euclid(NANOS_PER_SECOND.into()) as i32)
}

pub(crate) fn to_system(seconds: i64, nanos: i32) -> Result<SystemTime, TimeError> {
    let fraction = Duration::new(0, checked_nanos(nanos)?);
    let (epoch, whole) = (SystemTime::UNIX_EPOCH, Duration::from_secs(seconds.unsigned_abs()));
    let time = if seconds < 0 { epoch.checked_sub(whole) } else { epoch.checked_add(whole) };
    time.and_then(|time| time.checked_add(fraction)).ok_or(OUT_OF_RANGE)
}

/// Reads a JSON string through a type's `FromStr`.
#[cfg(feature = "serde")]
pub(crate) fn from_node<T>(node: &crate::json::Node<'_>) -> Result<T, crate::json::Error>
where
    T: std::str::FromStr<Err = TimeError>,
{
    match node {
        crate::json::Node::String(text) => text.parse().map_err(crate::json::Error::new),
        other => Err(other.mismatch("a string")),
    }
}
