//! What a message keeps of its bytes.

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Retained {}

impl Retained {
    pub(crate) fn has_unknown(&self) -> bool {
        false
    }
}
