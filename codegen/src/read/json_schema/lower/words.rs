//! Finds words for a type's name in keys, titles, file names and JSON Pointers.

use heck::ToSnakeCase;

use crate::{
    read::json_schema::graph::{Graph, NodeId},
    source::pointer::steps,
};

/// How many steps an inline type's name has, the owner included, unless it needs more to be unique.
pub const USUAL_STEPS: usize = 3;

/// Schemas made from TypeScript have keys such as `Box<(A|B[])>`, whose symbols tell them apart.
pub fn spell_generics(key: &str) -> String {
    if key.contains('<') { key.replace("[]", " list ").replace('|', " or ") } else { key.to_owned() }
}

/// Whether a title is a name, and not a sentence.
pub fn is_name(title: &str) -> bool {
    let is_word = |word: &str| word.chars().all(|each| each.is_alphanumeric() || "_-".contains(each));
    let is_filler =
        |word: &str| ["a", "an", "the", "for", "to", "is", "if", "when", "whether"].contains(&&*word.to_lowercase());
    let words: Vec<&str> = title.split_whitespace().collect();
    title.starts_with(char::is_alphabetic)
        && words.len() <= 4
        && words.iter().all(|word| is_word(word) && !is_filler(word))
}

/// A longer name for a schema in a fragment. The file's name has its folders only where they tell it from another.
pub fn fragment_name(file: &str, name: &str) -> String {
    let steps =
        crate::source::stem(file).split('/').filter(|step| ![name, "components", "models", "schemas"].contains(step));
    steps.chain([name]).collect::<Vec<_>>().join(" ")
}

/// A root's title, or else the name of its file or of its `$id`.
pub fn root_name(graph: &Graph, root: NodeId) -> String {
    let without_schema = |title: &str| {
        let words = title.split_whitespace().filter(|word| !["json", "schema"].contains(&&*word.to_lowercase()));
        words.collect::<Vec<_>>().join(" ")
    };
    let stem = |path: &str| {
        let parts = path.rsplit(['/', ':']).next().unwrap_or_default().split('.');
        let parts = parts.filter(|part| !["json", "yaml", "yml", "schema", "index"].contains(&&*part.to_lowercase()));
        parts.collect::<Vec<_>>().join(" ").trim_end_matches("-schema").trim_end_matches("_schema").to_owned()
    };
    let stem = |path: &str| without_version(&stem(path)).to_owned();
    let file = graph.file(root);
    let title = graph[root].notes.title.as_deref().map(without_schema).filter(|title| is_name(title));
    let stems = [Some(stem(&file.name)), file.id.as_deref().map(stem)].into_iter().flatten();
    title
        .into_iter()
        .chain(stems)
        .find(|name| name.starts_with(char::is_alphabetic))
        .unwrap_or_else(|| "Root".to_owned())
}

/// `feed` for `feed-1 0`.
fn without_version(stem: &str) -> &str {
    let start = stem.trim_end_matches(|each: char| each.is_ascii_digit() || each == ' ');
    start.strip_suffix(['-', '_']).unwrap_or(stem)
}

/// A name for a schema that is referred to although it is no definition.
pub fn place_name(graph: &Graph, node: NodeId) -> String {
    const STRUCTURE: [&str; 9] =
        ["$defs", "allOf", "anyOf", "components", "definitions", "oneOf", "properties", "schema", "schemas"];
    if let Some(title) = graph[node].notes.title.as_ref().filter(|title| is_name(title)) {
        return title.clone();
    }
    let mut words: Vec<String> = Vec::new();
    for step in steps(&graph[node].pointer) {
        match step.as_str() {
            "items" | "additionalProperties" => {
                let last = words.pop().unwrap_or_default();
                words.push(singular(&last).unwrap_or_else(|| format!("{last} item")));
            }
            step if STRUCTURE.contains(&step) || step.parse::<usize>().is_ok() => {}
            _ => {
                words.pop_if(|last| repeats(last, &step));
                words.push(step);
            }
        }
    }
    if words.is_empty() { "Part".to_owned() } else { words[words.len().saturating_sub(USUAL_STEPS)..].join(" ") }
}

/// Whether a step says all that the one before it does: `font-weight` after `Font`, or `paths`
/// after `PathsDefinition`.
pub fn repeats(last: &str, next: &str) -> bool {
    let (last, next) = (last.to_snake_case(), next.to_snake_case());
    let is_wrapper = |suffix: &str| ["_def", "_definition", "_mixin", "_property"].contains(&suffix);
    next.strip_prefix(&last).is_some_and(|rest| rest.starts_with('_'))
        || last.strip_prefix(&next).is_some_and(is_wrapper)
}

/// The singular of an English name, if its last word is plainly plural.
pub fn singular(name: &str) -> Option<String> {
    const ENDINGS: [(&str, &str); 15] = [
        ("children", "child"),
        ("aliases", "alias"),
        ("statuses", "status"),
        ("caches", "cache"),
        ("cookies", "cookie"),
        ("indices", "index"),
        ("movies", "movie"),
        ("people", "person"),
        ("vertices", "vertex"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("ies", "y"),
        ("s", ""),
    ];
    const NOT_PLURAL: [&str; 11] =
        ["ss", "us", "is", "alias", "series", "news", "dns", "tls", "https", "cors", "kubernetes"];
    let name = name.to_snake_case();
    let last = name.rsplit('_').next()?;
    if last.len() < 4 && last != "ids" || NOT_PLURAL.iter().any(|ending| last.ends_with(ending)) {
        return None;
    }
    ENDINGS.iter().find_map(|(plural, one)| Some(format!("{}{one}", name.strip_suffix(plural)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_plurals_have_a_singular() {
        let plurals = ["matchExpressions", "policies", "addresses", "patches", "hostAliases", "children", "ids"];
        let singulars = ["match_expression", "policy", "address", "patch", "host_alias", "child", "id"];
        assert_eq!(plurals.map(|name| singular(name).unwrap()), singulars);
        assert_eq!(["status", "address", "data", "tls", "os", "series", "日本"].map(singular), [const { None }; 7]);
    }
}
