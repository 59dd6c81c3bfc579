//! JSON Pointers (RFC 6901), held as text.

use referencing::{unescape_segment, write_escaped_str};
use serde_json::Value;

/// The value that a pointer names.
pub fn get<'a>(root: &'a Value, pointer: &str) -> Option<&'a Value> {
    referencing::pointer(root, pointer)
}

/// The pointer without its last step. The root has none.
pub fn parent(pointer: &str) -> Option<&str> {
    Some(pointer.rsplit_once('/')?.0)
}

/// The key or index that a pointer ends in. The root has none.
pub fn last_step(pointer: &str) -> Option<String> {
    Some(unescape_segment(pointer.rsplit_once('/')?.1).into_owned())
}

/// A pointer with one more step.
pub fn join(pointer: &str, step: &str) -> String {
    let mut joined = format!("{pointer}/");
    write_escaped_str(&mut joined, step);
    joined
}

/// The keys and indexes that a pointer passes through.
pub fn steps(pointer: &str) -> Vec<String> {
    pointer.split('/').skip(1).map(|step| unescape_segment(step).into_owned()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_step_may_hold_slashes_and_tildes() {
        let pointer = super::join("/paths", "/pets/~1");
        assert_eq!(pointer, "/paths/~1pets~1~01");
        assert_eq!(super::steps(&pointer), ["paths", "/pets/~1"]);
        assert_eq!((super::parent(&pointer), super::last_step(&pointer)), (Some("/paths"), Some("/pets/~1".into())));
        assert_eq!((super::parent(""), super::last_step("")), (None, None));
    }
}
