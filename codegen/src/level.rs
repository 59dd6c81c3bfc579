//! API levels: every way in which level 2 differs from level 1.
//!
//! Generated code is an API, so a better shape that would break a program waits for a project to
//! choose it. A reader or a pass turns each option here into facts of the model. Emitters and
//! support code see only those facts.

/// The options that one API level turns on.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub number: u32,
    /// Cautions are warnings, which can fail a run. Otherwise they are notes.
    pub cautions_warn: bool,
}

impl Level {
    pub const ONE: Self = Self { number: 1, cautions_warn: false };

    pub const TWO: Self = Self { number: 2, cautions_warn: true };

    /// The level that new projects should choose.
    pub const NEWEST: Self = Self::TWO;

    pub fn numbered(number: u32) -> Option<Self> {
        [Self::ONE, Self::TWO].into_iter().find(|level| level.number == number)
    }
}
