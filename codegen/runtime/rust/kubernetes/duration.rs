//! `Duration`, in the spelling of Go's `time` package.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use crate::{Unknown, clock::TimeError};

const MICROSECOND: u64 = 1_000;
const MILLISECOND: u64 = 1_000_000;
const SECOND: u64 = 1_000_000_000;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;

const MALFORMED: TimeError = TimeError("expected a duration such as 1h30m or 250ms");
const OUT_OF_RANGE: TimeError = TimeError("the duration is out of range");

/// A span of time: text such as `1h30m` in JSON, and nanoseconds in protobuf.
///
/// One that was read from JSON is written back in the same spelling. Equality ignores that.
#[derive(Clone, Debug, Default)]
pub struct Duration {
    nanos: i64,
    spelling: Option<Box<str>>,
    pub(crate) unknown: Unknown,
}

impl Duration {
    /// A span of so many nanoseconds.
    pub fn from_nanos(nanos: i64) -> Self {
        Self { nanos, ..Self::default() }
    }

    /// Its length in nanoseconds.
    pub fn as_nanos(&self) -> i64 {
        self.nanos
    }
}

impl PartialEq for Duration {
    fn eq(&self, other: &Self) -> bool {
        self.nanos == other.nanos && self.unknown == other.unknown
    }
}

impl Eq for Duration {}

impl Ord for Duration {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.nanos, &self.unknown).cmp(&(other.nanos, &other.unknown))
    }
}

impl PartialOrd for Duration {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Duration {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nanos.hash(state);
    }
}

impl TryFrom<std::time::Duration> for Duration {
    type Error = TimeError;

    fn try_from(span: std::time::Duration) -> Result<Self, TimeError> {
        i64::try_from(span.as_nanos()).map(Self::from_nanos).map_err(|_| OUT_OF_RANGE)
    }
}

impl TryFrom<&Duration> for std::time::Duration {
    type Error = TimeError;

    fn try_from(span: &Duration) -> Result<Self, TimeError> {
        u64::try_from(span.nanos).map(Self::from_nanos).map_err(|_| OUT_OF_RANGE)
    }
}

impl FromStr for Duration {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
        let mut total = 0_i128;
        if rest != "0" {
            loop {
                total = total.saturating_add(take_term(&mut rest)?);
                if rest.is_empty() {
                    break;
                }
            }
        }
        let nanos = i64::try_from(if text.starts_with('-') { -total } else { total }).map_err(|_| OUT_OF_RANGE)?;
        let usual = Self::from_nanos(nanos);
        Ok(Self { spelling: (usual.to_string() != text).then(|| text.into()), ..usual })
    }
}

/// Takes a number and its unit, such as `1.5h`, off the front of the text, as nanoseconds.
fn take_term(text: &mut &str) -> Result<i128, TimeError> {
    let in_number = |char: char| char.is_ascii_digit() || char == '.';
    let (number, rest) = text.split_at(text.find(|char| !in_number(char)).ok_or(MALFORMED)?);
    let (unit, rest) = rest.split_at(rest.find(in_number).unwrap_or(rest.len()));
    *text = rest;
    let unit = i128::from(match unit {
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => MICROSECOND,
        "ms" => MILLISECOND,
        "s" => SECOND,
        "m" => MINUTE,
        "h" => HOUR,
        _ => return Err(MALFORMED),
    });
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if (whole.is_empty() && fraction.is_empty()) || fraction.contains('.') {
        return Err(MALFORMED);
    }
    let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().map_err(|_| OUT_OF_RANGE)? };
    let fraction = fraction.bytes().rev().fold(0, |sum, digit| (sum + i128::from(digit - b'0') * unit) / 10);
    Ok(i128::from(whole) * unit + fraction)
}

impl fmt::Display for Duration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(spelling) = &self.spelling {
            return formatter.write_str(spelling);
        }
        let sign = if self.nanos < 0 { "-" } else { "" };
        let nanos = self.nanos.unsigned_abs();
        let seconds = || decimal(nanos % MINUTE, SECOND);
        match nanos {
            0 => formatter.write_str("0s"),
            1..MICROSECOND => write!(formatter, "{sign}{nanos}ns"),
            MICROSECOND..MILLISECOND => write!(formatter, "{sign}{}\u{b5}s", decimal(nanos, MICROSECOND)),
            MILLISECOND..SECOND => write!(formatter, "{sign}{}ms", decimal(nanos, MILLISECOND)),
            SECOND..MINUTE => write!(formatter, "{sign}{}s", seconds()),
            MINUTE..HOUR => write!(formatter, "{sign}{}m{}s", nanos / MINUTE, seconds()),
            HOUR.. => write!(formatter, "{sign}{}h{}m{}s", nanos / HOUR, nanos % HOUR / MINUTE, seconds()),
        }
    }
}

/// The exact quotient by a power of ten, with no trailing zeros.
fn decimal(nanos: u64, unit: u64) -> String {
    let text = format!("{}.{:0width$}", nanos / unit, nanos % unit, width = unit.ilog10() as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(feature = "prost")]
mod wire {
    use super::Duration;
    use crate::wire::{Fields, Reader, Writer};

    impl Fields for Duration {
        fn expected(&self) -> &'static [u32] {
            &[1]
        }

        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            if r.number() != 1 {
                return r.unknown();
            }
            self.spelling = None;
            r.plain("duration", &mut self.nanos)
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            w.plain(1, &self.nanos);
        }
    }

    crate::wire::message!(Duration, "k8s.io.apimachinery.pkg.apis.meta.v1", "Duration");
}

#[cfg(feature = "serde")]
mod json {
    use super::Duration;
    use crate::json::{Error, Kinds, Leaf, Node, Reader};

    impl Leaf for Duration {
        fn read(&mut self, node: &Node<'_>, _: &mut Reader) -> Result<(), Error> {
            crate::clock::from_node(node).map(|read| *self = read)
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            Ok(self.to_string().into())
        }

        fn kinds(&self) -> Kinds {
            Kinds::STRING
        }
    }

    crate::json::leaf!(Duration);
}
