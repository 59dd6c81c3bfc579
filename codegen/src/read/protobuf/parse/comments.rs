//! Decides which declaration each comment belongs to, as `SourceCodeInfo` in descriptor.proto describes.

use super::lexer::{self, Token, TokenKind, is_space};

/// The comments between two statements.
#[derive(Default)]
pub struct Between {
    /// Belongs to the statement before.
    pub trailing: String,
    /// Belong to neither.
    pub detached: Vec<String>,
    /// Belongs to the statement after.
    pub leading: String,
}

/// A block comment, or line comments on consecutive lines. Lines count from the token before.
struct Paragraph {
    text: String,
    first_line: usize,
    last_line: usize,
    is_block: bool,
}

/// Sorts the comments that come before a token.
pub fn before(token: &Token<'_>) -> Between {
    let starts_file = token.at == token.gap.len();
    let (mut paragraphs, line) = paragraphs(token.gap, starts_file);
    // A comment between two statements on one line could be about either.
    let is_unclear =
        !starts_file && matches!(&paragraphs[..], [only] if only.first_line == 0 && only.last_line == line);
    let mut between = Between::default();
    if !is_unclear {
        let is_statement = token.kind != TokenKind::End && token.text != "}";
        let leads = |last: &mut Paragraph| line <= last.last_line + 1 && (starts_file || last.first_line > 0);
        between.leading = paragraphs.pop_if(|last| is_statement && leads(last)).map(|it| it.text).unwrap_or_default();
        if !starts_file && paragraphs.first().is_some_and(|first| first.first_line <= 1) {
            between.trailing = paragraphs.remove(0).text;
        }
    }
    between.detached = paragraphs.into_iter().map(|paragraph| paragraph.text).collect();
    between
}

/// The paragraphs of a gap, and the line on which it ends.
fn paragraphs(mut gap: &str, starts_file: bool) -> (Vec<Paragraph>, usize) {
    let (mut all, mut line) = (Vec::<Paragraph>::new(), 0);
    loop {
        let rest = gap.trim_start_matches(is_space);
        line += gap[..gap.len() - rest.len()].matches('\n').count();
        gap = rest;
        let Ok(comment) = lexer::comment(&mut gap) else { return (all, line) };
        let first_line = line;
        let Some(text) = comment.strip_prefix("//") else {
            line += comment.matches('\n').count();
            all.push(Paragraph { text: block_text(comment), first_line, last_line: line, is_block: true });
            continue;
        };
        match all.last_mut() {
            Some(open) if !open.is_block && open.last_line + 1 == line && (starts_file || open.first_line > 0) => {
                open.text.extend([text, "\n"]);
                open.last_line = line;
            }
            _ => all.push(Paragraph { text: [text, "\n"].concat(), first_line, last_line: line, is_block: false }),
        }
    }
}

/// The inside of a block comment, without the margin and the `*` that start its later lines.
fn block_text(comment: &str) -> String {
    let mut lines = comment[2..comment.len() - 2].split('\n');
    let mut text = lines.next().unwrap_or_default().to_owned();
    for line in lines.map(|line| line.trim_start_matches(is_space)) {
        text.extend(["\n", line.strip_prefix('*').unwrap_or(line)]);
    }
    text
}
