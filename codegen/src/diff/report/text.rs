//! The report for a terminal. The verdicts come last, where they stay on the screen.

use super::{Change, KEEP_NAMES, Report, SECTIONS, labels, printable};

impl Report {
    /// The report as `schemaweld diff` prints it.
    pub fn to_text(&self) -> String {
        if self.changes.is_empty() {
            return format!("{}\nSuggested bump: {}", self.without_changes(), self.suggestion());
        }
        let mut lines = Vec::new();
        for (severity, title) in SECTIONS {
            let changes = self.section(severity);
            if !changes.is_empty() {
                lines.push(format!("{title} ({})", changes.len()));
                lines.extend(changes.chunk_by(|a, b| a.subject == b.subject).flat_map(group));
                lines.push(String::new());
            }
        }
        if !self.keep_names.is_empty() {
            lines.extend([KEEP_NAMES, ""].into_iter().chain(self.keep_names.split('\n')).map(str::to_owned));
        }
        lines.extend(self.verdicts().map(|(title, verdict)| format!("{:<41}{verdict}", format!("{title}:"))));
        lines.extend(self.note().map(str::to_owned));
        lines.push(format!("Suggested bump: {}", self.suggestion()));
        lines.iter().map(|line| printable(line) + "\n").collect()
    }
}

/// A type's name, then a line for each of its members that changed.
fn group(changes: &[&Change]) -> Vec<String> {
    let mut lines = Vec::new();
    for change in changes {
        let breaks =
            Some(labels(change)).filter(|it| !it.is_empty()).map(|it| format!(" [breaks {it}]")).unwrap_or_default();
        if change.member.is_some() && lines.is_empty() {
            lines.push(format!("  {}", change.subject));
        }
        lines.push(match &change.member {
            Some(member) => format!("    {member}: {}{breaks}", change.description),
            None => format!("  {}: {}{breaks}", change.subject, change.description),
        });
    }
    lines
}
