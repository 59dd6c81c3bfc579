//! Turns a declaration's comments into doc text.

use super::link::Item;

/// The comments before and after a declaration, as paragraphs.
pub fn of(item: Item<'_>) -> String {
    let Some(head) = item.decl().head() else { return String::new() };
    let comments = [&head.comments.leading, &head.comments.trailing].map(|comment| tidy(comment));
    comments.join("\n\n").trim_matches('\n').to_owned()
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
