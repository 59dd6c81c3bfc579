//! The spelling of names, and the names that protobuf derives from others.

pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit()) && name.chars().all(is_word_character)
}

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The JSON name of a field that declares none.
pub fn json(field: &str) -> String {
    join_words(field, false)
}

/// The name of a map field's entry message.
pub fn map_entry(field: &str) -> String {
    join_words(field, true) + "Entry"
}

/// What generators for some languages call an enum's value: `COLOR_DARK_RED` of `Color` is `DarkRed`.
pub fn short_value(enumeration: &str, value: &str) -> String {
    let value = value.to_ascii_lowercase();
    let mut prefix = enumeration.chars().filter(|letter| *letter != '_').map(|letter| letter.to_ascii_lowercase());
    let rest = prefix.try_fold(value.as_str(), |rest, letter| rest.trim_start_matches('_').strip_prefix(letter));
    join_words(rest.filter(|rest| rest.contains(|each| each != '_')).unwrap_or(&value), true)
}

/// Drops each underscore, and makes the next letter a capital.
fn join_words(name: &str, mut capital: bool) -> String {
    let mut joined = String::with_capacity(name.len());
    for character in name.chars() {
        if character != '_' {
            joined.push(if capital { character.to_ascii_uppercase() } else { character });
        }
        capital = character == '_';
    }
    joined
}
