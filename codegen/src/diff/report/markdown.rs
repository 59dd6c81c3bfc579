//! The report for a pull request: verdicts first, and whatever is not breaking folded away.

use super::{Change, KEEP_NAMES, Report, SECTIONS, Severity, labels, printable};

impl Report {
    /// The report as `schemaweld diff --format markdown` prints it.
    pub fn to_markdown(&self) -> String {
        let mut blocks = vec!["## Schema changes".to_owned(), format!("Suggested bump: **{}**", self.suggestion())];
        if self.changes.is_empty() {
            blocks.push(prose(&self.without_changes()));
            return blocks.join("\n\n");
        }
        let verdicts = self.verdicts().map(|(title, verdict)| format!("\n| {title} | {verdict} |"));
        blocks.push(format!("| What | Verdict |\n|---|---|{}", verdicts.collect::<String>()));
        blocks.extend(self.note().map(str::to_owned));
        for (severity, title) in SECTIONS {
            let changes = self.section(severity);
            let rows: String = changes.iter().map(|change| row(change)).collect();
            let table = format!("| Type | Field | Change | Breaks |\n|---|---|---|---|{rows}");
            match (changes.len(), severity) {
                (0, _) => {}
                (count, Severity::Breaking | Severity::Unjudged) => {
                    blocks.push(format!("### {title} ({count})\n\n{table}"))
                }
                (count, _) => {
                    blocks.push(format!("<details><summary>{title} ({count})</summary>\n\n{table}\n\n</details>"))
                }
            }
        }
        if !self.keep_names.is_empty() {
            // Indented, so that no text of a schema's can end the block.
            let lines: Vec<String> = self.keep_names.lines().map(|line| format!("    {}", printable(line))).collect();
            blocks.extend([KEEP_NAMES.to_owned(), lines.join("\n")]);
        }
        blocks.join("\n\n")
    }
}

fn row(change: &Change) -> String {
    let member = change.member.as_deref().map(code).unwrap_or_default();
    format!("\n| {} | {member} | {} | {} |", code(&change.subject), prose(&change.description), labels(change))
}

/// Text with code spans. A backtick in a schema's text shifts the spans, so both kinds are escaped.
fn prose(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' | '|' | '<' | '[' | '*' | '_' | '&' | '~' => format!("\\{character}"),
        _ => character.to_string(),
    };
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => printable(part).chars().map(escape).collect(),
        _ => code(part),
    };
    text.split('`').enumerate().map(part).collect()
}

fn code(text: &str) -> String {
    let text = printable(text).replace('`', "'").replace('|', "\\|");
    if text.is_empty() { "`\"\"`".to_owned() } else { format!("`{text}`") }
}
