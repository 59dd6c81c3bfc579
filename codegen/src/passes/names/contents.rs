//! Names a type for what it holds.

use super::case;
use crate::model::{Kind, Shape};

/// The most members, values or variants that a name may list.
const MOST_LISTED: usize = 4;
/// The longest name that is such a list.
pub const LONGEST_LIST: usize = 32;

/// A name that lists all that a small type holds, such as `NameValue`, and names from the first parts of a larger one.
///
/// A single member is a poor name. It is used only with `last_word` after it, or if the type is used under many
/// different member names (`is_scattered`).
pub fn names(kind: &Kind, last_word: Option<&str>, is_scattered: bool) -> (Option<String>, Vec<String>) {
    let (parts, joint, noun): (Vec<&str>, _, _) = match kind {
        Kind::Record(record) if record.shape != Shape::Object => (Vec::new(), " ", "tuple"),
        Kind::Record(record) if record.fields.is_empty() => (vec!["empty"], " ", "object"),
        Kind::Record(record) => (record.fields.iter().map(|field| field.name.as_str()).collect(), " ", "object"),
        Kind::Enum(listed) => (
            listed.values.iter().map(|value| value.name.as_str()).collect(),
            if listed.values.len() > 2 { " " } else { " or " },
            "value",
        ),
        Kind::Union(union) => (union.variants.iter().map(|variant| variant.name.as_str()).collect(), " or ", "value"),
        Kind::Alias(_) | Kind::Builtin(_) => (Vec::new(), " ", "value"),
    };
    let last_word = last_word.filter(|word| !matches!(kind, Kind::Union(_)) && (*word != "Type" || parts.len() == 1));
    let name = |parts: &[&str], noun: Option<&str>| {
        let is_word = |part: &&str| part.contains(char::is_alphabetic);
        let is_said = |noun: &&str| parts.last().is_some_and(|last| case::pascal(last).ends_with(*noun));
        let text = format!("{} {}", parts.join(joint), noun.filter(|noun| !is_said(noun)).unwrap_or_default());
        (parts.iter().all(is_word) && parts.first()?.starts_with(char::is_alphabetic)).then(|| case::pascal(&text))
    };
    let is_telling = parts.len() > 1 || last_word.is_some() || is_scattered || parts == ["empty"];
    let listed = name(&parts, last_word.or((parts.len() == 1).then_some(noun)));
    let is_simple = |part: &&str| !case::words(part).contains('_');
    let is_few = parts.len() < MOST_LISTED || (parts.len() == MOST_LISTED && parts.iter().all(is_simple));
    let listed = listed.filter(|name| is_telling && is_few && name.len() <= LONGEST_LIST);
    let leading =
        (1..=parts.len().min(MOST_LISTED)).rev().filter_map(|count| name(&parts[..count], last_word.or(Some(noun))));
    (listed, leading.collect())
}
