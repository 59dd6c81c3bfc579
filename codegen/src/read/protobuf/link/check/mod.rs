//! The rules that a file must follow, once its names, options and features are known.

mod enums;
mod extensions;
mod fields;
mod files;
mod messages;
mod numbers;
mod style;
mod support;

use super::{Decl, Item, Message};
use crate::diagnostic::Diagnostic;

/// Collects the rules that one item breaks.
struct Violations<'p, 'r> {
    item: Item<'p>,
    problems: &'r mut Vec<Diagnostic>,
}

pub fn item(item: Item<'_>, problems: &mut Vec<Diagnostic>) {
    let report = &mut Violations { item, problems };
    if let Some(message) = item.as_message() {
        messages::check(message, report);
        extensions::check_ranges(message, report);
    } else if let Some(field) = item.as_field() {
        fields::check(field, report);
    } else if let Some(enumeration) = item.as_enum() {
        enums::check(enumeration, report);
    } else if let Some(method) = item.as_method() {
        let uses_entry = method.messages().iter().any(|it| it.as_message().is_some_and(Message::is_map_entry));
        report.forbid(uses_entry, "a method may not take or return the entry of a map", "declare a message for it");
    } else if let Decl::File(file) = item.decl() {
        files::check(file, report);
        extensions::check_numbers(item, report);
    }
    support::check(report);
    // A descriptor no longer has the features that turn these rules off.
    if item.file().source.is_some() {
        style::check(report);
    }
}

impl Violations<'_, '_> {
    /// Reports an error at the item's name if a rule is broken.
    fn forbid(&mut self, is_broken: bool, message: &str, help: &str) {
        if is_broken {
            self.problems.push(self.item.error(message, help));
        }
    }

    /// As [`Self::forbid`], at the place where a standard option is set.
    fn forbid_option(&mut self, option: &str, is_broken: bool, message: &str, help: &str) {
        if is_broken {
            self.error_at(self.item.option_at(option), message, help);
        }
    }

    fn error_at(&mut self, at: usize, message: impl Into<String>, help: impl Into<String>) {
        self.problems.push(self.item.error_at(at, message, help));
    }

    /// Reports an error that involves an earlier place in the same file.
    fn conflict(&mut self, at: usize, message: String, help: &str, earlier: usize) {
        let other = self.item.file().at(earlier);
        self.problems.push(self.item.error_at(at, message, help).also(&other, "the other is here"));
    }
}
