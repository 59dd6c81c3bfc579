//! Reads and parses a .proto file on disk.

use std::borrow::Cow;

use super::{file::File, parse};
use crate::{
    diagnostic::Diagnostic,
    load,
    source::{Origin, Source},
};

/// Gives a file on disk its text and its tree. Until then, its `origin` is the place that asks for it.
pub fn read(file: &mut File) -> Vec<Diagnostic> {
    let Some(path) = file.path() else { return Vec::new() };
    let bytes = match load::bytes(path, &file.origin) {
        Ok(bytes) => bytes,
        Err(problem) => return vec![problem],
    };
    // protoc takes any bytes in a comment, and old files have names in legacy encodings there.
    let text = String::from_utf8_lossy(&bytes);
    let source = Source::new(path, &text);
    let damage = || parse::find_in_code(&source.text, char::REPLACEMENT_CHARACTER);
    if let Some(at) = source.text.find('\0').or_else(|| matches!(text, Cow::Owned(_)).then(damage)?) {
        let message = "this file is not UTF-8 text; it may be UTF-16 or a legacy encoding";
        return vec![Diagnostic::error(&Origin::offset(&source, at), message, "save it as UTF-8")];
    }

    let mut problems = file.parse(source.clone()).err().unwrap_or_default();
    if let (Cow::Owned(_), true, Some(at)) = (&text, file.is_input, source.text.find(char::REPLACEMENT_CHARACTER)) {
        let message = "this comment is not UTF-8 text, so the docs lack some of its characters";
        problems.push(Diagnostic::warning(&file.at(at), message, "save the file as UTF-8"));
    }
    if file.is_input && parse::is_blank(&source.text) {
        problems.push(Diagnostic::warning(&file.origin, "this file is empty", "restore its text, or leave it out"));
    }
    problems
}
