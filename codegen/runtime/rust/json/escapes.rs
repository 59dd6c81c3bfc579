//! Finds the special bytes of a JSON string, eight at a time: control characters, quotes and backslashes.

const ONES: u64 = u64::MAX / 255;

/// Zero if none of the eight bytes is special. Otherwise its lowest set bit is in the first that is.
#[inline(always)]
fn marks(word: u64) -> u64 {
    // Flipping one bit makes a quote the character just after the control characters.
    let is_control_or_quote = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
    let is_backslash = (word ^ (ONES * 0x5c)).wrapping_sub(ONES);
    (is_control_or_quote | is_backslash) & !word & (ONES * 0x80)
}

/// The same for fewer than eight bytes.
#[inline]
fn marks_of_few(bytes: &[u8]) -> u64 {
    marks(bytes.iter().rfold(ONES * 0x20, |word, byte| word << 8 | u64::from(*byte)))
}

/// Where the first special byte is. With none, it gives the length.
#[inline(always)]
pub(super) fn first_special(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let Some((word, later)) = rest.split_first_chunk() {
        let marks = marks(u64::from_le_bytes(*word));
        if marks != 0 {
            return bytes.len() - rest.len() + marks.trailing_zeros() as usize / 8;
        }
        rest = later;
    }
    bytes.len() - rest.len() + first_of_few(rest)
}

#[cold]
fn first_of_few(bytes: &[u8]) -> usize {
    bytes.len().min(marks_of_few(bytes).trailing_zeros() as usize / 8)
}

/// Whether there is a special byte.
#[inline]
pub(super) fn needs_escape(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk() else { return marks_of_few(bytes) != 0 };
    let mut rest = bytes;
    while let Some((word, later)) = rest.split_first_chunk() {
        if marks(u64::from_le_bytes(*word)) != 0 {
            return true;
        }
        rest = later;
    }
    marks(u64::from_le_bytes(*last)) != 0
}
