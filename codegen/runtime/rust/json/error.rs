//! Why a value was refused, and where.

use std::{
    error,
    fmt::{self, Write},
};

/// Why a value could not be read or written. It reaches callers as the text of a serde error.
#[derive(Clone, Debug)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug)]
struct Fault {
    message: String,
    /// Innermost first.
    path: Vec<Step>,
    /// The value may be skipped when unknown data is ignored.
    unknown: bool,
    /// The nearest miss, if the value was tried as several variants of a union.
    variant: Option<&'static str>,
    /// See [`Error::placed_by`].
    position: Option<String>,
}

#[derive(Clone, Debug)]
enum Step {
    Member(String),
    Index(usize),
}

impl Error {
    /// An error about the value at hand. The path is added as it travels up.
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Fault {
            message: message.to_string(),
            path: Vec::new(),
            unknown: false,
            variant: None,
            position: None,
        }))
    }

    /// An enum name that [`Options::ignore_unknown`](super::Options::ignore_unknown) skips.
    #[doc(hidden)]
    pub fn unknown_name(message: &dyn fmt::Display) -> Self {
        let mut error = Self::new(message);
        error.0.unknown = true;
        error
    }

    pub(super) fn is_unknown_name(&self) -> bool {
        self.0.unknown && self.0.path.is_empty()
    }

    #[cold]
    pub(crate) fn in_member(mut self, name: &str) -> Self {
        self.0.path.push(Step::Member(name.to_owned()));
        self
    }

    #[cold]
    pub(crate) fn in_item(mut self, index: usize) -> Self {
        self.0.path.push(Step::Index(index));
        self
    }

    pub(super) fn in_variant(mut self, name: &'static str) -> Self {
        self.0.variant.get_or_insert(name);
        self
    }

    /// Keeps the position that serde_json gave this error where it arose. serde_json reads on while
    /// an error travels up, but believes a message that ends with a position.
    pub(super) fn placed_by(mut self, source: &dyn fmt::Display) -> Self {
        if self.0.position.is_none() {
            let text = source.to_string();
            let added = text.strip_prefix(&self.to_string()).filter(|added| added.starts_with(" at line "));
            self.0.position = Some(added.filter(|added| !added.contains(',')).unwrap_or_default().to_owned());
        }
        self
    }

    pub(super) fn depth(&self) -> usize {
        self.0.path.len()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.path.iter().rev().enumerate() {
            match step {
                Step::Index(index) => write!(formatter, "[{index}]")?,
                Step::Member(name) if is_word(name) => {
                    if position > 0 {
                        formatter.write_char('.')?;
                    }
                    formatter.write_str(name)?;
                }
                Step::Member(name) => write!(formatter, "[{name:?}]")?,
            }
        }
        if !self.0.path.is_empty() {
            formatter.write_str(": ")?;
        }
        formatter.write_str(&self.0.message)?;
        if let Some(name) = self.0.variant {
            write!(formatter, " (no variant fits; `{name}` came nearest)")?;
        }
        formatter.write_str(self.0.position.as_deref().unwrap_or_default())
    }
}

impl error::Error for Error {}

fn is_word(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_-$@".contains(letter))
}
