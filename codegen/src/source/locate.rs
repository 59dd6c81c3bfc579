//! Finds a place's byte offset.

use super::{Place, Source};

pub fn offset(source: &Source, place: &Place) -> usize {
    let text = &source.text;
    let offset = match place {
        Place::Pointer(..) => 0,
        Place::Offset(offset) => *offset,
        Place::Line(line, column) => {
            let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            start + column.saturating_sub(1)
        }
    };
    (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}
