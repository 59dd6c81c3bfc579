//! Parses a .proto text into its [tree](super::tree), by recursive descent.

mod comments;
mod enums;
mod escapes;
mod fields;
mod lexer;
mod messages;
mod options;
mod ranges;
mod services;
mod tokens;

pub use self::{escapes::unescape, tokens::SyntaxError};
use self::{
    lexer::TokenKind,
    tokens::{Parsed, Tokens, refuse},
};
use super::tree::{Edition, File, Import, ImportKind};

/// The file's declarations, or an error for each statement that does not parse.
pub fn file(text: &str) -> Result<File, Vec<SyntaxError>> {
    let (mut tokens, mut file) = (Tokens::new(text), File::default());
    if matches!(tokens.next.text, "syntax" | "edition") {
        note_header(&tokens, &mut file);
        // The rest cannot be judged in an unknown version of the language.
        file.edition = edition(&mut tokens).map_err(|error| vec![error])?;
        tokens.edition = file.edition;
    }
    while tokens.next.kind != TokenKind::End {
        tokens.attempt(|tokens| statement(tokens, &mut file));
    }
    file.has_written_options = tokens.has_options;
    if tokens.errors.is_empty() { Ok(file) } else { Err(tokens.errors) }
}

/// Whether a text has only spaces and comments.
pub fn is_blank(text: &str) -> bool {
    lexer::token(text, 0).kind == TokenKind::End
}

/// Where a character first stands outside a comment.
pub fn find_in_code(text: &str, character: char) -> Option<usize> {
    let mut tokens = Tokens::new(text);
    let mut all = std::iter::repeat_with(|| tokens.take()).take_while(|token| token.kind != TokenKind::End);
    all.find_map(|token| Some(token.at + token.text.find(character)?))
}

fn note_header(tokens: &Tokens<'_>, file: &mut File) {
    let comments = tokens.comments.detached.iter().chain([&tokens.comments.leading]);
    file.header.extend(comments.filter(|text| !text.is_empty()).cloned());
}

fn edition(tokens: &mut Tokens<'_>) -> Parsed<Edition> {
    let keyword = tokens.take().text;
    tokens.expect("=")?;
    let version = tokens.string("a version in quotes")?;
    tokens.end(";")?;
    match (keyword, version.text.as_str()) {
        ("syntax", "proto2") => Ok(Edition::Proto2),
        ("syntax", "proto3") => Ok(Edition::Proto3),
        ("edition", "2023") => Ok(Edition::Year2023),
        ("edition", "2024") => Ok(Edition::Year2024),
        ("edition", "UNSTABLE") => Ok(Edition::Unstable),
        (_, other) => {
            let help = r#"use `syntax = "proto2"` or `"proto3"`, or `edition = "2023"` or `"2024"`"#;
            refuse(version.at, format!("unknown {keyword} {other:?}"), help)
        }
    }
}

fn statement(tokens: &mut Tokens<'_>, file: &mut File) -> Parsed<()> {
    let at = tokens.next.at;
    match tokens.next.text {
        ";" => drop(tokens.end(";")?),
        "import" => file.imports.push(import(tokens, file.imports.last())?),
        "package" if !file.head.name.text.is_empty() => {
            return refuse(at, "this file already has a package", "keep one `package` statement");
        }
        "package" => {
            note_header(tokens, file);
            tokens.take();
            file.head.name = tokens.dotted("a package name")?;
            tokens.end(";")?;
        }
        "option" => {
            note_header(tokens, file);
            options::statement(tokens, &mut file.head.options)?;
        }
        "service" => file.services.push(services::service(tokens)?),
        keyword @ ("syntax" | "edition") => {
            return refuse(at, format!("`{keyword}` must be the file's first statement"), "move it to the top");
        }
        _ if messages::starts_declaration(tokens) => messages::declaration(tokens, &mut file.body, 0)?,
        _ => return tokens.expected("`message`, `enum`, `service`, `extend`, `import`, `option` or `package`"),
    }
    Ok(())
}

fn import(tokens: &mut Tokens<'_>, previous: Option<&Import>) -> Parsed<Import> {
    let at = tokens.take().at;
    let kinds = [("public", ImportKind::Public), ("weak", ImportKind::Weak), ("option", ImportKind::Option)];
    let kind = kinds.into_iter().find(|(word, _)| tokens.eat(word)).map_or(ImportKind::Plain, |(_, kind)| kind);
    match (kind, tokens.edition >= Edition::Year2024) {
        (ImportKind::Option, false) => return refuse(at, "`import option` needs edition 2024", "remove `option`"),
        (ImportKind::Weak, true) => return refuse(at, "edition 2024 has no weak imports", "use `import option`"),
        (ImportKind::Option, true) => {}
        _ if previous.is_some_and(|previous| previous.kind == ImportKind::Option) => {
            return refuse(at, "this import comes after an `import option`", "put the option imports last");
        }
        _ => {}
    }
    let mut path = tokens.string("a file's name in quotes")?;
    path.at = at;
    tokens.end(";")?;
    Ok(Import { path, kind })
}
