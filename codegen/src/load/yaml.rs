//! Turns a YAML 1.2 file into JSON values, within limits.
//!
//! Scalars follow the core schema, and integers may also have YAML 1.1's spellings, as in `1_000` and `0b11`.
//! Keys are taken as they are written, since JSON has only strings there.

use std::{collections::HashMap, sync::Arc};

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, Tag};
use serde_json::{Map, Number, Value};

use super::{MAX_FILE_SIZE, MAX_VALUES, too_deep, too_many_values};
use crate::{
    diagnostic::Diagnostic,
    source::{MAX_DEPTH, Origin, Source},
};

/// The most values that anchors and aliases may copy in a file.
const MAX_COPIED_VALUES: usize = 1_000_000;

/// The file's documents, less the empty ones.
pub fn parse(source: &Arc<Source>) -> Result<Vec<Value>, Diagnostic> {
    let mut builder =
        ValueBuilder { source, at: 0, open: Vec::new(), anchors: HashMap::new(), values: 0, copied: Size::NONE };
    let mut documents = Vec::new();
    for event in Parser::new_from_str(&source.text) {
        let (event, span) = event.map_err(|error| {
            let at = error.marker().byte_offset().unwrap_or(0);
            match error.kind() {
                ErrorKind::RecursionLimitExceeded => too_deep(&Origin::offset(source, at)),
                _ => not_yaml(source, at, &format!("this is not valid YAML: {}", error.info())),
            }
        })?;
        builder.at = span.start.byte_offset().unwrap_or(0);
        documents.extend(builder.take(event)?.filter(|document| !document.is_null()));
    }
    Ok(documents)
}

/// The error for bad syntax, which in a template is not the real cause.
fn not_yaml(source: &Arc<Source>, at: usize, message: &str) -> Diagnostic {
    let text = &source.text;
    let starts_action = |start: &usize| {
        let before = text[..*start].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', ':', '-'])
    };
    let line_end = text.get(at..).and_then(|rest| rest.find('\n')).map_or(text.len(), |length| at + length);
    // A description may show a template too, so only one on the line of the error or the line before counts.
    let from = text[..line_end].rmatch_indices('\n').nth(1).map_or(0, |(start, _)| start);
    match text[from..line_end].match_indices("{{").map(|(start, _)| from + start).find(starts_action) {
        Some(start) => Diagnostic::error(
            &Origin::offset(source, start),
            "this file is a template, such as Helm's, and not yet YAML",
            "render it first, as with `helm template`, and give the result",
        ),
        None => Diagnostic::error(&Origin::offset(source, at), message, "fix the syntax here, indenting with spaces"),
    }
}

/// What it takes to copy a value.
#[derive(Clone, Copy)]
struct Size {
    values: usize,
    bytes: usize,
    depth: usize,
}

impl Size {
    const NONE: Self = Self { values: 0, bytes: 0, depth: 0 };

    /// Takes in a part.
    fn add(&mut self, part: Self) {
        self.values += part.values;
        self.bytes += part.bytes;
        self.depth = self.depth.max(part.depth + 1);
    }
}

/// A list or a mapping whose end is still to come.
struct Open {
    value: Value,
    size: Size,
    anchor: usize,
    /// The key that waits for its value.
    key: Option<PendingKey>,
    /// The members that `<<` brings in.
    merged: Map<String, Value>,
}

enum PendingKey {
    Name(String),
    Merge,
}

struct ValueBuilder<'a> {
    source: &'a Arc<Source>,
    /// The offset of the event at hand.
    at: usize,
    open: Vec<Open>,
    anchors: HashMap<usize, (Value, Size)>,
    values: usize,
    copied: Size,
}

impl ValueBuilder<'_> {
    /// Takes one event, and gives the document if that completes one.
    fn take(&mut self, event: Event<'_>) -> Result<Option<Value>, Diagnostic> {
        let wants_key = self.open.last().is_some_and(|open| open.value.is_object() && open.key.is_none());
        let (value, size, anchor) = match event {
            Event::Scalar { value: text, style, anchor_id, tag, .. } => {
                let size = Size { values: 1, bytes: text.len(), depth: 0 };
                if wants_key && text == "<<" && matches!(style, ScalarStyle::Plain { .. }) && tag.is_none() {
                    self.open.last_mut().into_iter().for_each(|open| open.key = Some(PendingKey::Merge));
                    return Ok(None);
                }
                let value = if wants_key { text.as_ref().into() } else { self.scalar(&text, style, tag.as_deref())? };
                (value, size, anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                let inside = || self.error("this alias stands inside the value that it names", "use a `$ref` instead");
                let size = self.anchors.get(&anchor_id).ok_or_else(inside)?.1;
                self.copy(size)?;
                (self.anchors[&anchor_id].0.clone(), size, 0)
            }
            Event::MappingStart { .. } | Event::SequenceStart { .. } if wants_key => {
                return Err(not_yaml(self.source, self.at, "this key is a list or a mapping, which JSON cannot hold"));
            }
            Event::MappingStart { anchor_id, .. } => return self.start(Map::new().into(), anchor_id),
            Event::SequenceStart { anchor_id, .. } => return self.start(Value::Array(Vec::new()), anchor_id),
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                let Some(Open { mut value, size, anchor, merged, .. }) = self.open.pop() else { return Ok(None) };
                if let Value::Object(members) = &mut value {
                    merged.into_iter().for_each(|(name, member)| _ = members.entry(name).or_insert(member));
                }
                (value, size, anchor)
            }
            _ => return Ok(None),
        };
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(too_many_values(&self.origin(), MAX_VALUES));
        }
        if self.open.len() + size.depth > MAX_DEPTH {
            return Err(too_deep(&self.origin()));
        }
        if anchor != 0 {
            self.copy(size)?;
            self.anchors.insert(anchor, (value.clone(), size));
        }
        self.place(value, size)
    }

    fn start(&mut self, value: Value, anchor: usize) -> Result<Option<Value>, Diagnostic> {
        if self.open.len() > MAX_DEPTH {
            return Err(too_deep(&self.origin()));
        }
        self.open.push(Open { value, size: Size { values: 1, ..Size::NONE }, anchor, key: None, merged: Map::new() });
        Ok(None)
    }

    /// Puts a finished value into the list or mapping around it, or else gives it back as a document.
    fn place(&mut self, value: Value, size: Size) -> Result<Option<Value>, Diagnostic> {
        let origin = self.origin();
        let Some(open) = self.open.last_mut() else { return Ok(Some(value)) };
        open.size.add(size);
        match (&mut open.value, open.key.take(), value) {
            (Value::Array(items), _, item) => items.push(item),
            (Value::Object(members), Some(PendingKey::Name(name)), member) => _ = members.insert(name, member),
            (_, Some(PendingKey::Merge), value) => {
                for each in if let Value::Array(several) = value { several } else { vec![value] } {
                    let Value::Object(members) = each else {
                        let message = "`<<` merges only a mapping or a list of mappings";
                        return Err(Diagnostic::error(&origin, message, "quote `<<` if it is a name"));
                    };
                    members.into_iter().for_each(|(name, member)| _ = open.merged.entry(name).or_insert(member));
                }
            }
            (mapping, _, key) => {
                let name = if let Value::String(name) = key { name } else { key.to_string() };
                if mapping.get(&name).is_some() {
                    let message = format!("the key `{name}` is given twice, which YAML does not allow");
                    return Err(Diagnostic::error(&origin, message, "remove or rename one of them"));
                }
                open.key = Some(PendingKey::Name(name));
            }
        }
        Ok(None)
    }

    fn copy(&mut self, size: Size) -> Result<(), Diagnostic> {
        self.copied.add(size);
        if self.copied.values > MAX_COPIED_VALUES || self.copied.bytes as u64 > MAX_FILE_SIZE {
            let message = format!(
                "this file's anchors and aliases copy more than the limit of {MAX_COPIED_VALUES} values or {} MiB",
                MAX_FILE_SIZE >> 20
            );
            return Err(self.error(&message, "share large parts through `$ref` instead"));
        }
        Ok(())
    }

    /// Any tag but the core schema's leaves the text as it is.
    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Value, Diagnostic> {
        let is_typed =
            |tag: &Tag| ["null", "bool", "int", "float"].iter().any(|name| tag.is_yaml_core_schema_tag(name));
        if !tag.map_or(matches!(style, ScalarStyle::Plain { .. }), is_typed) {
            return Ok(text.into());
        }
        Ok(match text {
            "" | "~" | "null" | "Null" | "NULL" => Value::Null,
            "true" | "True" | "TRUE" => true.into(),
            "false" | "False" | "FALSE" => false.into(),
            _ => match number(text) {
                Some(Some(number)) => number.into(),
                Some(None) => {
                    let message = format!("YAML reads `{text}` as a number that a double cannot hold");
                    return Err(self.error(&message, "quote it if it is text; else write a smaller number, or none"));
                }
                None => text.into(),
            },
        })
    }

    fn origin(&self) -> Origin {
        Origin::offset(self.source, self.at)
    }

    fn error(&self, message: &str, help: &str) -> Diagnostic {
        Diagnostic::error(&self.origin(), message, help)
    }
}

/// If the text is a number, its value if JSON can hold it. As in JSON, an integer past 64 bits becomes a double.
fn number(text: &str) -> Option<Option<Number>> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if let Some((digits, radix)) = spelled_integer(unsigned) {
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let wide = || {
            digits
                .chars()
                .filter_map(|digit| digit.to_digit(radix))
                .fold(0.0, |sum, digit| sum * f64::from(radix) + f64::from(digit))
        };
        let exact =
            i128::from_str_radix(&digits, radix).ok().and_then(|size| Number::from_i128(i128::from(sign) * size));
        return Some(exact.or_else(|| Number::from_f64(f64::from(sign) * wide())));
    }
    if [".inf", ".Inf", ".INF"].contains(&unsigned) || [".nan", ".NaN", ".NAN"].contains(&text) {
        return Some(None);
    }
    // Apart from words such as `inf`, Rust's syntax for a double is the core schema's.
    let double: f64 = text.parse().ok().filter(|_| !unsigned.starts_with(char::is_alphabetic))?;
    let exact = text.parse::<i64>().map(Number::from).or_else(|_| text.parse::<u64>().map(Number::from));
    Some(exact.ok().or_else(|| Number::from_f64(double)))
}

/// The digits and the radix of an integer with a prefix such as `0x`, or with `_` between its digits.
fn spelled_integer(text: &str) -> Option<(String, u32)> {
    let prefix = text.get(..2).unwrap_or_default().to_ascii_lowercase();
    let radix =
        [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find(|(each, _)| *each == prefix).map(|(_, radix)| radix);
    let (digits, radix) = radix.map_or((text, 10), |radix| (&text[2..], radix));
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|digit| digit.is_digit(radix));
    (digits.split('_').all(is_group) && (radix != 10 || digits.contains('_'))).then(|| (digits.replace('_', ""), radix))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(text: &str) -> Result<Value, String> {
        parse(&Source::new("a.yaml".as_ref(), text)).map(Value::from).map_err(|error| error.to_string())
    }

    #[test]
    fn every_json_number_is_read_as_in_json() {
        let numbers = "[0, -1, 1.0, 1e3, 1E+2, -1.5e-7, 9223372036854775807, -9223372036854775808, 1e-999, \
            18446744073709551615, -9223372036854776000, 18446744073709552000, 123456789012345678901234567890123456789012]";
        assert_eq!(read(numbers).unwrap()[0], serde_json::from_str::<Value>(numbers).unwrap());
    }

    #[test]
    fn scalars_follow_the_core_schema() {
        let text = "[+1, 012, 0x1F, 0o17, .5, 1., True, ~, 1_000, 0b11, -0XF_F, 1__0, 0x, inf, no, 1.2.3, '1', !!str 1, !!int '1', !Ref 1]";
        let expected = json!([
            1, 12, 31, 15, 0.5, 1.0, true, null, 1000, 3, -255, "1__0", "0x", "inf", "no", "1.2.3", "1", "1", 1, "1"
        ]);
        assert_eq!(read(text).unwrap()[0], expected);
        assert_eq!(read("a: !!binary /9j/\nb:").unwrap()[0], json!({ "a": "/9j/", "b": null }));
    }

    #[test]
    fn keys_are_taken_as_written_and_merged() {
        assert_eq!(read("{null: 1, 200: 2, 1.10: 3}").unwrap()[0], json!({ "null": 1, "200": 2, "1.10": 3 }));
        let merged = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}").unwrap();
        assert_eq!(merged[0]["c"], json!({ "x": 3, "y": 1, "z": 2 }));
    }

    #[test]
    fn errors_name_the_real_cause() {
        for (text, words) in [
            ("{{- if .Values.install }}\na: 1\n{{- end }}", ["template", "a.yaml:1:1"]),
            ("a:\n  name: {{ .Release.Name }}\n", ["template", "a.yaml:2:9"]),
            ("a:\n  b: 1\n  {{- include \"labels\" . }}\n", ["template", "a.yaml:3:3"]),
            ("a: {{ .Values.a }}-x\n", ["template", "a.yaml:1:4"]),
            ("a: |\n  {{ shown }}\nb: 1\nc: [\n", ["not valid YAML", "a.yaml:"]),
            ("a: 1\na: 2", ["`a` is given twice", "a.yaml:2:1"]),
            ("sha: 5e10234", ["quote it", "a.yaml:1:6"]),
            ("a: .inf", ["a double cannot hold", "a.yaml:1:4"]),
            ("a: &a [*a]", ["inside the value", "a.yaml:1:8"]),
            ("[1]: a", ["key is a list", "a.yaml:1:1"]),
        ] {
            let message = read(text).unwrap_err();
            assert!(words.iter().all(|word| message.contains(word)), "{text}: {message}");
        }
    }

    #[test]
    fn aliases_cannot_multiply_a_long_text() {
        let text = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(1000));
        assert!(read(&text).unwrap_err().contains("64 MiB"));
    }
}
