//! URIs and paths.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    path::{Component, Path, PathBuf},
};

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use referencing::{Uri, uri};

/// What people write in a reference although a URI cannot hold it.
const STRAY: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');
const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// A reference as a valid URI reference.
pub fn escape(reference: &str) -> Cow<'_, str> {
    utf8_percent_encode(reference, STRAY).into()
}

pub fn unescape(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

/// The base URI of a file that has no `$id`.
pub fn of_path(path: &Path) -> Uri<String> {
    let segments: Vec<String> = names(path).iter().map(|name| utf8_percent_encode(name, SEGMENT).to_string()).collect();
    uri::from_str(&format!("file:///{}", segments.join("/"))).expect("every segment is escaped")
}

/// The file that a URI stands for under the longest prefix that fits it.
pub fn mapped(uri: &str, ref_map: &BTreeMap<String, PathBuf>) -> Option<PathBuf> {
    let (rest, folder) = ref_map.iter().rev().find_map(|(prefix, folder)| Some((uri.strip_prefix(prefix)?, folder)))?;
    let rest = unescape(rest.trim_start_matches('/'));
    Some(if rest.is_empty() { folder.clone() } else { folder.join(&*rest) })
}

/// The file that a `file:` URI names, on the drive of `near`.
pub fn local(uri: &str, near: &Path) -> Option<PathBuf> {
    Some(near.join(&*unescape(uri.strip_prefix("file://").filter(|path| path.starts_with('/'))?)))
}

/// How many leading folders two paths share.
pub fn shared_depth(one: &Path, other: &Path) -> usize {
    names(one).iter().zip(&names(other)).take_while(|(one, other)| one == other).count()
}

/// Each file's name, with as many of its folders as it takes to tell it from the others.
///
/// A folder that all the files of one name share is never used, since its name may differ between checkouts. An input
/// keeps its bare name unless another input has it too.
pub fn portable_names<'a>(files: &[(&'a Path, bool)]) -> BTreeMap<&'a Path, String> {
    let mut by_file_name: BTreeMap<_, BTreeSet<&Path>> = BTreeMap::new();
    for (path, _) in files {
        by_file_name.entry(path.file_name()).or_default().insert(path);
    }
    let inputs: BTreeSet<&Path> = files.iter().filter(|(_, is_input)| *is_input).map(|(path, _)| *path).collect();
    let mut portable = BTreeMap::new();
    for group in by_file_name.values() {
        let first = group.first().expect("a group has a member");
        let shared = group.iter().map(|path| shared_depth(first, path)).min().unwrap_or_default();
        let tail = |path: &Path, length: usize| {
            let names = names(path);
            names[names.len().saturating_sub(length).max(shared).min(names.len() - 1)..].join("/")
        };
        let deepest = group.iter().map(|path| names(path).len()).max().unwrap_or(1);
        let tails = |length| group.iter().map(|path| tail(path, length)).collect::<BTreeSet<_>>();
        let length = (1..deepest).find(|length| tails(*length).len() == group.len()).unwrap_or(deepest);
        let is_bare_free = group.iter().filter(|path| inputs.contains(*path)).count() == 1
            && tails(length).iter().all(|name| name.contains('/'));
        for path in group {
            portable.insert(*path, tail(path, if is_bare_free && inputs.contains(path) { 1 } else { length }));
        }
    }
    portable
}

fn names(path: &Path) -> Vec<Cow<'_, str>> {
    let normal = path.components().filter(|each| matches!(each, Component::Normal(_)));
    normal.map(|each| each.as_os_str().to_string_lossy()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn portable(files: &[(&str, bool)]) -> Vec<String> {
        let files: Vec<_> = files.iter().map(|(path, is_input)| (Path::new(path), *is_input)).collect();
        let names = portable_names(&files);
        files.iter().map(|(path, _)| names[path].clone()).collect()
    }

    #[test]
    fn folders_are_added_only_to_tell_files_apart() {
        let files = [("/co/api/v1/a.json", true), ("/co/api/v2/a.json", true), ("/co/api/v1/b.json", true)];
        assert_eq!(portable(&files), ["v1/a.json", "v2/a.json", "b.json"]);
    }

    #[test]
    fn the_checkouts_folder_is_never_used() {
        assert_eq!(portable(&[("/co/a.json", true), ("/co/parts/a.json", true)]), ["a.json", "parts/a.json"]);
    }

    #[test]
    fn an_input_keeps_its_name_from_a_file_that_it_refers_to() {
        assert_eq!(portable(&[("/co/api/a.json", true), ("/co/vendor/a.json", false)]), ["a.json", "vendor/a.json"]);
    }
}
