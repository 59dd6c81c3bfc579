//! The registry for `Any`.

pub fn library(_model: &crate::model::Model, _key: &str) -> Option<String> {
    None
}
