//! Turns a .proto file into a descriptor, and the libraries' errors into diagnostics.

use std::sync::Arc;

use prost_types::FileDescriptorProto;

use crate::{
    diagnostic::Diagnostic,
    load::too_deep,
    source::{MAX_DEPTH, Origin, Source},
};

pub const EDITIONS: &str = "protobuf editions are not supported";
pub const EDITIONS_HELP: &str = "write the file with `syntax = \"proto2\";` or `syntax = \"proto3\";`";

/// Parses a .proto file. Its type names are not resolved yet.
pub fn text(name: &str, source: &Arc<Source>) -> Result<FileDescriptorProto, Vec<Diagnostic>> {
    screen(source).map_err(|problem| vec![problem])?;
    let file = protox::file::File::from_source(name, &source.text);
    file.map(Into::into).map_err(|error| explain(&error, &Origin::offset(source, source.text.len()), Some(source)))
}

/// Refuses what the libraries would explain badly, or follow until the stack ran out.
fn screen(source: &Arc<Source>) -> Result<(), Diagnostic> {
    let refuse = |at: usize, message: &str, help: &str| Diagnostic::error(&Origin::offset(source, at), message, help);
    let mut code = Code { text: source.text.as_bytes(), at: 0 }.peekable();
    match code.peek() {
        None => return Err(refuse(0, "this file is empty", "start it with `syntax = \"proto3\";`, or leave it out")),
        Some(&(at, _)) if source.text.as_bytes()[at..].starts_with(b"edition") => {
            return Err(refuse(at, EDITIONS, EDITIONS_HELP));
        }
        Some(_) => {}
    }
    // Each part of a dotted name is a level too: `a.b.c = 1` is short for nested option values.
    let (mut brackets, mut dots) = (0_usize, 0_usize);
    for (at, byte) in code {
        match byte {
            b'{' | b'[' | b'<' => brackets += 1,
            b'}' | b']' | b'>' => (brackets, dots) = (brackets.saturating_sub(1), 0),
            b'.' => dots += 1,
            b';' | b',' | b'=' | b':' => dots = 0,
            _ => {}
        }
        if brackets + dots > MAX_DEPTH {
            return Err(too_deep(&Origin::offset(source, at)));
        }
    }
    Ok(())
}

/// The bytes of a .proto file that are not space, comments or the insides of strings.
struct Code<'a> {
    text: &'a [u8],
    at: usize,
}

impl Code<'_> {
    fn skip_past(&mut self, end: &[u8]) {
        let found = self.text[self.at..].windows(end.len()).position(|window| window == end);
        self.at = found.map_or(self.text.len(), |offset| self.at + offset + end.len());
    }

    fn skip_string(&mut self, quote: u8) {
        while let Some(&byte) = self.text.get(self.at) {
            self.at += if byte == b'\\' { 2 } else { 1 };
            if byte == quote || byte == b'\n' {
                break;
            }
        }
    }
}

impl Iterator for Code<'_> {
    type Item = (usize, u8);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (at, byte) = (self.at, *self.text.get(self.at)?);
            self.at += 1;
            match (byte, self.text.get(self.at)) {
                (b'/', Some(b'/')) | (b'#', _) => self.skip_past(b"\n"),
                (b'/', Some(b'*')) => {
                    self.at += 1;
                    self.skip_past(b"*/");
                }
                (b'"' | b'\'', _) => {
                    self.skip_string(byte);
                    return Some((at, byte));
                }
                _ if byte.is_ascii_whitespace() => {}
                _ => return Some((at, byte)),
            }
        }
    }
}

/// Each of the problems in a library's error. One with no position of its own is put at `fallback`.
pub fn explain(error: &dyn miette::Diagnostic, fallback: &Origin, source: Option<&Arc<Source>>) -> Vec<Diagnostic> {
    let each = std::iter::once(error).chain(error.related().into_iter().flatten()).map(|error| {
        let labels = error.labels().into_iter().flatten();
        let mut places: Vec<(Origin, String)> = labels
            .filter_map(|label| Some((Origin::offset(source?, label.offset()), label.label()?.replace('…', ""))))
            .collect();
        let origin = places.pop().map_or_else(|| fallback.clone(), |(origin, _)| origin);
        let message = error.to_string();
        let help = error.help().map_or_else(|| remedy(&message).to_owned(), |help| help.to_string());
        places.into_iter().fold(Diagnostic::error(&origin, message, help), |all, (at, note)| all.also(&at, note))
    });
    each.collect()
}

/// A remedy for a message that came without one.
fn remedy(message: &str) -> &'static str {
    const REMEDIES: [(&str, &str); 8] = [
        ("end of file", "the file may be cut off; restore the rest of it"),
        ("is already used", "give each field a number of its own"),
        ("conflicts with reserved", "choose a number that is not reserved"),
        ("is not defined", "correct the spelling, or import the file that declares it"),
        ("defined twice", "rename or remove one of them"),
        ("already defined", "rename or remove one of them"),
        ("must have a label", "add the label, or start the file with `syntax = \"proto3\";`"),
        ("nested block comments", "remove the inner `/*`"),
    ];
    let known = REMEDIES.iter().find(|(part, _)| message.contains(part));
    known.map_or("correct the declaration; the file must be valid proto2 or proto3", |(_, remedy)| remedy)
}
