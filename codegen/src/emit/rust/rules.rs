//! Prints the rules that a crate carries for `validate`, as readable JSON.

use serde_json::{Value, json};

use crate::{model::SCHEMA_MAP_KEYWORDS, plan::Plan};

/// The widest value that is printed on one line.
const WIDTH: usize = 100;

/// A draft 2020-12 document with the rules under `$defs`, if the library has any.
///
/// Each member of a schema has lines of its own, so that adding one changes no other's.
pub fn document(plan: &Plan, library: &str) -> Option<String> {
    let rules = Some(plan.library_rules(library)).filter(|rules| !rules.is_empty())?;
    let mut text = String::new();
    print(&json!({ "$defs": rules }), 0, 3, &mut text);
    Some(escape(text))
}

/// `open` is the number of levels that are broken into lines however short they are.
fn print(value: &Value, indent: usize, open: usize, text: &mut String) {
    let children: Vec<(Option<&String>, &Value)> = match value {
        Value::Array(items) => items.iter().map(|item| (None, item)).collect(),
        Value::Object(members) => members.iter().map(|(name, member)| (Some(name), member)).collect(),
        _ => Vec::new(),
    };
    if children.is_empty() {
        return text.push_str(&value.to_string());
    }
    let is_broken = (open > 0 && value.is_object()) || !fits(value, &mut WIDTH.clone());
    let gap = |indent: usize| match (is_broken, value.is_array()) {
        (true, _) => format!("\n{}", " ".repeat(indent)),
        (false, is_array) => " ".repeat(usize::from(!is_array)),
    };
    text.push(if value.is_array() { '[' } else { '{' });
    for (index, (name, child)) in children.into_iter().enumerate() {
        text.push_str(&match (index, is_broken) {
            (0, _) => gap(indent + 2),
            (_, true) => format!(",{}", gap(indent + 2)),
            (_, false) => ", ".to_owned(),
        });
        text.extend(name.map(|name| format!("{}: ", json!(name))));
        let holds_members = name.is_some_and(|name| SCHEMA_MAP_KEYWORDS.contains(&name.as_str())) && open != 2;
        print(child, indent + 2, if holds_members { 2 } else { open.saturating_sub(1) }, text);
    }
    text.push_str(&gap(indent));
    text.push(if value.is_array() { ']' } else { '}' });
}

/// Whether a value has no members of a schema in it, and takes up no more than the room left.
fn fits(value: &Value, room: &mut usize) -> bool {
    let take = |room: &mut usize, width: usize| room.checked_sub(width).inspect(|left| *room = *left).is_some();
    match value {
        Value::Array(items) => items.iter().all(|item| take(room, 2) && fits(item, room)),
        Value::Object(members) => members.iter().all(|(name, member)| {
            !SCHEMA_MAP_KEYWORDS.contains(&name.as_str()) && take(room, name.len() + 6) && fits(member, room)
        }),
        scalar => take(room, scalar.to_string().len()),
    }
}

/// Escapes the characters that reorder text, which rustc refuses in a string literal.
fn escape(text: String) -> String {
    let hidden = ('\u{202a}'..='\u{202e}').chain('\u{2066}'..='\u{2069}');
    hidden.fold(text, |text, each| text.replace(each, &format!("\\u{:04x}", u32::from(each))))
}
