//! The comments and positions of a file's declarations.

use std::collections::HashMap;

use prost_types::{FileDescriptorProto, source_code_info::Location};

use super::load::File;
use crate::source::Origin;

/// A file's source information, by the path of each declaration.
pub struct Notes<'a> {
    pub file: &'a File,
    locations: HashMap<&'a [i32], &'a Location>,
}

impl<'a> Notes<'a> {
    /// The notes of every declaration. Their paths are pairs of a field number and an index.
    pub fn new(file: &'a File, descriptor: &'a FileDescriptorProto) -> Self {
        Self::select(file, descriptor, |path| path.len() % 2 == 0)
    }

    /// The notes under one field of the file's descriptor.
    pub fn under(file: &'a File, descriptor: &'a FileDescriptorProto, field: i32) -> Self {
        Self::select(file, descriptor, |path| path.first() == Some(&field))
    }

    fn select(file: &'a File, descriptor: &'a FileDescriptorProto, wanted: impl Fn(&[i32]) -> bool) -> Self {
        let each = locations(descriptor).map(|location| (location.path.as_slice(), location));
        Self { file, locations: each.filter(|(path, _)| wanted(path)).collect() }
    }

    pub fn origin(&self, path: &[i32]) -> Origin {
        match (&self.file.source, self.locations.get(path).map(|location| location.span.as_slice())) {
            (Some(source), Some([line, column, ..])) => Origin::line(source, *line as usize + 1, *column as usize + 1),
            _ => self.file.origin.clone(),
        }
    }

    /// The comments before and after a declaration, as paragraphs.
    pub fn doc(&self, path: &[i32]) -> String {
        let Some(location) = self.locations.get(path) else { return String::new() };
        let comments = [location.leading_comments(), location.trailing_comments()].map(tidy);
        comments.join("\n\n").trim_matches('\n').to_owned()
    }
}

/// The comments that come before a file's first statement.
pub fn header(descriptor: &FileDescriptorProto) -> impl Iterator<Item = &str> {
    let statements = locations(descriptor).filter(|location| location.path.len() == 1);
    let comments = statements.flat_map(|each| each.leading_detached_comments.iter().chain(&each.leading_comments));
    comments.map(String::as_str)
}

fn locations(descriptor: &FileDescriptorProto) -> impl Iterator<Item = &Location> {
    descriptor.source_code_info.iter().flat_map(|info| &info.location)
}

/// Drops what is left of the comment's markers: the extra one of `/**` or `///`, and one space.
fn tidy(comment: &str) -> String {
    let comment = comment.strip_prefix('*').unwrap_or(comment);
    let tripled = comment.lines().all(|line| line.starts_with('/'));
    let lines = comment.lines().map(|line| {
        let line = if tripled { line.trim_start_matches('/') } else { line };
        line.strip_prefix(' ').unwrap_or(line).trim_end()
    });
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}
