//! The error of the generated enums' conversions.

use std::{error, fmt};

/// A name or a number that an enum has no variant for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnlistedValue {
    value: String,
    expected: &'static str,
}

impl UnlistedValue {
    #[doc(hidden)]
    pub fn new(value: &dyn fmt::Debug, expected: &'static str) -> Self {
        Self { value: format!("{value:?}"), expected }
    }
}

impl fmt::Display for UnlistedValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "expected {}, found {}", self.expected, self.value)
    }
}

impl error::Error for UnlistedValue {}
