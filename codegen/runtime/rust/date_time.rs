//! JSON Schema's `format: date-time`.

use std::{cmp::Ordering, fmt, str::FromStr, time::SystemTime};

use chrono::{FixedOffset, ParseError, SecondsFormat, TimeDelta, TimeZone, Utc};

/// A time such as `2024-05-01T14:00:00+02:00`, spelled as it was given.
///
/// A format does not bind decoding, so this holds any text, and [`instant`](Self::instant) says if it is no time.
/// Equality compares the spelling. The default is empty.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct DateTime(String);

impl DateTime {
    /// The present time, in UTC.
    pub fn now() -> Self {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().ok().and_then(|span| TimeDelta::from_std(span).ok());
        (chrono::DateTime::<Utc>::UNIX_EPOCH + since_1970.unwrap_or_default()).into()
    }

    /// Its spelling.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The time that it stands for, with its offset from UTC.
    ///
    /// # Errors
    ///
    /// If it is not RFC 3339.
    pub fn instant(&self) -> Result<chrono::DateTime<FixedOffset>, ParseError> {
        chrono::DateTime::parse_from_rfc3339(&self.0)
    }
}

impl<Zone: TimeZone> From<chrono::DateTime<Zone>> for DateTime {
    fn from(time: chrono::DateTime<Zone>) -> Self {
        Self(time.to_rfc3339_opts(SecondsFormat::AutoSi, true))
    }
}

impl From<&str> for DateTime {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl FromStr for DateTime {
    type Err = ParseError;

    /// Keeps the spelling. Unlike `from`, it refuses text that is not a time.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        chrono::DateTime::parse_from_rfc3339(text).map(|_| text.into())
    }
}

impl Ord for DateTime {
    /// By instant, and equal instants by their spelling. Text that is no time is first.
    fn cmp(&self, other: &Self) -> Ordering {
        (self.instant().ok(), &self.0).cmp(&(other.instant().ok(), &other.0))
    }
}

impl PartialOrd for DateTime {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl fmt::Debug for DateTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, formatter)
    }
}

#[cfg(feature = "serde")]
crate::json::transparent!(DateTime, 0);
