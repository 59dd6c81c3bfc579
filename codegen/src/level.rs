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
    /// `validate` can check a CRD's CEL rules, for which the output depends on a CEL library.
    pub checks_cel: bool,
    /// In a CRD, a required member that has a default may be left out.
    pub defaulted_members_are_optional: bool,
    /// `format: date-time` gives a time. Otherwise it gives a string.
    pub date_time_is_a_time: bool,
    /// A CRD's deprecated version gives a deprecated type. Otherwise only its doc comment says so.
    pub deprecates_versions: bool,
}

impl Level {
    pub const ONE: Self = Self {
        number: 1,
        cautions_warn: false,
        checks_cel: false,
        defaulted_members_are_optional: false,
        date_time_is_a_time: false,
        deprecates_versions: false,
    };

    pub const TWO: Self = Self {
        number: 2,
        cautions_warn: true,
        checks_cel: true,
        defaulted_members_are_optional: true,
        date_time_is_a_time: true,
        deprecates_versions: true,
    };

    /// The level that new projects should choose.
    pub const NEWEST: Self = Self::TWO;

    pub fn numbered(number: u32) -> Option<Self> {
        [Self::ONE, Self::TWO].into_iter().find(|level| level.number == number)
    }
}
