//! A short way to the text of a string field.

/// A copy of the input with each byte's top bit cleared, which makes all of it text.
///
/// Checking a short string for UTF-8 takes longer than the rest of reading it. One that is ASCII is the same in the
/// copy, and is taken from there with no such check.
#[derive(Default)]
pub(super) struct Ascii {
    /// The address of the input.
    start: usize,
    text: String,
}

impl Ascii {
    /// A shorter input has too few strings to repay the copy, and a longer one would take much memory.
    const WORTHWHILE: std::ops::Range<usize> = 256..1 << 20;

    pub(super) fn of(input: &[u8]) -> Self {
        if !Self::WORTHWHILE.contains(&input.len()) {
            return Self::default();
        }
        let text = String::from_utf8(input.iter().map(|byte| byte & 0x7f).collect()).unwrap_or_default();
        Self { start: input.as_ptr().addr(), text }
    }

    /// These bytes as text, if they are ASCII and part of the input.
    #[inline(always)]
    pub(super) fn text_of(&self, bytes: &[u8]) -> Option<&str> {
        let start = bytes.as_ptr().addr().wrapping_sub(self.start);
        self.text.get(start..start.wrapping_add(bytes.len())).filter(|_| bytes.is_ascii())
    }
}
