//! Words that tend to break generated code.

use fastrand::Rng;

const MEMBERS: [&str; 20] = [
    "type",
    "self",
    "Self",
    "__proto__",
    "constructor",
    "$unknown",
    "unknown",
    "a-b",
    "a_b",
    "aB",
    "",
    "1",
    "é",
    "a/b~c",
    "toJSON",
    "value",
    "length",
    "default",
    "\"`${x}`\\",
    "\u{202e}\u{2028}",
];

const TYPES: [&str; 24] = [
    "Option", "Result", "String", "Box", "Vec", "Error", "Value", "Object", "Array", "Record", "Map", "Date",
    "Promise", "Self", "Message", "Unknown", "Iterator", "Partial", "Readonly", "Number", "Node", "D", "S", "T",
];

const PROSE: [&str; 8] = [
    "Ends a comment */ export const x = ; /*",
    "```\npanic!()\n```",
    "Text\n\n    panic!()\n\n- item\nlazy",
    "[link] <T> http://example.com @deprecated `",
    "\u{202e}reversed\r\ttabbed\u{2028}next",
    "~~~rust\npanic!()",
    "> quoted\n>\n>     panic!()",
    "",
];

pub fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

/// Mostly one of a few plain names, so that branches of a schema overlap.
pub fn member(rng: &mut Rng) -> &'static str {
    if rng.u8(..4) == 0 { pick(rng, &MEMBERS) } else { pick(rng, &["kind", "x-a", "name", "size"]) }
}

/// Names that differ from each other.
pub fn type_names(rng: &mut Rng, count: usize) -> Vec<&'static str> {
    rng.choose_multiple(TYPES, count)
}

pub fn prose(rng: &mut Rng) -> &'static str {
    pick(rng, &PROSE)
}
