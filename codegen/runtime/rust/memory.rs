//! A limit on the memory that decoding takes.
//!
//! A record takes its whole size however little of it is set, so a short list of empty records can
//! take a thousand times its text. The limit is kept for each thread, since neither serde nor prost
//! passes a context to a decoder.

use std::{cell::Cell, fmt};

const UNLIMITED: usize = usize::MAX;

thread_local! {
    /// The bytes that decoding may still take.
    static LEFT: Cell<usize> = const { Cell::new(UNLIMITED) };
}

/// Runs `decode` with a limit on the memory that the generated types which it decodes may take, in any format.
///
/// Past the limit, decoding fails with an error. Lists, maps, boxes and untyped values count, with the
/// room that they keep to grow. The text of strings does not, since it is no longer than the input.
pub fn with_memory_limit<T>(bytes: usize, decode: impl FnOnce() -> T) -> T {
    /// Gives back what an outer limit had beyond this one, also after a panic.
    struct Restore(Option<usize>);

    impl Drop for Restore {
        fn drop(&mut self) {
            LEFT.set(self.0.map_or(UNLIMITED, |beyond| beyond + LEFT.get()));
        }
    }

    let outer = LEFT.get();
    LEFT.set(bytes.min(outer));
    let _restore = Restore((outer != UNLIMITED).then(|| outer - LEFT.get()));
    decode()
}

/// What decoding could still take at some time.
#[cfg(feature = "serde")]
pub(crate) struct Allowance(usize);

#[cfg(feature = "serde")]
impl Allowance {
    pub(crate) fn now() -> Self {
        Self(LEFT.get())
    }

    /// Gives back what was counted since, for a value that is thrown away.
    pub(crate) fn restore(self) {
        LEFT.set(self.0);
    }
}

pub(crate) struct Exceeded;

impl fmt::Display for Exceeded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the value takes more memory than the limit allows")
    }
}

/// Counts memory that is about to be taken. Once this has failed, it always does.
#[inline]
pub(crate) fn take(bytes: impl FnOnce() -> usize) -> Result<(), Exceeded> {
    let left = LEFT.get();
    if left != UNLIMITED {
        LEFT.set(left.saturating_sub(bytes()));
    }
    if LEFT.get() == 0 { Err(Exceeded) } else { Ok(()) }
}

/// The most that a `Vec` grows by for its item at this index. It starts with room for four, and doubles.
#[inline]
pub(crate) fn item(index: usize, size: usize) -> usize {
    size * if index == 0 { 4 } else { 2 }
}

/// The same for a `BTreeMap` with this many entries. Its nodes have room for eleven, and may be half empty.
#[inline]
pub(crate) fn entry(count: usize, value_size: usize) -> usize {
    (size_of::<String>() + value_size) * if count == 0 { 12 } else { 3 }
}
