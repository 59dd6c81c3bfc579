//! The rules for reserved numbers and names, which messages and enums share.

use std::collections::HashMap;

use super::Violations;
use crate::read::protobuf::tree::{ExtensionRange, Name, Range, Reserved};

/// The numbers and names that no field or value may have.
pub(super) struct Unavailable<'t> {
    /// The ranges in order, each with what it is set aside for.
    ranges: Vec<(Range, &'static str)>,
    names: HashMap<&'t str, usize>,
}

impl<'t> Unavailable<'t> {
    /// Reports ranges that are empty or that overlap, and names that are listed twice.
    pub fn new(reserved: &'t Reserved, extensions: &[ExtensionRange], report: &mut Violations<'_, '_>) -> Self {
        let extensions = extensions.iter().map(|each| (each.range, "set aside for extensions"));
        let mut ranges: Vec<_> = reserved.ranges.iter().map(|range| (*range, "reserved")).chain(extensions).collect();
        ranges.retain(|(range, _)| {
            if range.first > range.last {
                report.error_at(range.at, "this range ends before it starts", "put the smaller number first");
            }
            range.first <= range.last
        });
        ranges.sort_by_key(|(range, _)| range.first);
        for ((earlier, role), (range, _)) in ranges.iter().zip(ranges.iter().skip(1)) {
            if range.first <= earlier.last {
                let message = format!("the number {} is already {role}", range.first);
                report.conflict(range.at, message, "make the ranges distinct", earlier.at);
            }
        }
        let mut names = HashMap::new();
        for Name { text, at } in &reserved.names {
            if let Some(earlier) = names.insert(text.as_str(), *at) {
                report.conflict(*at, format!("`{text}` is reserved twice"), "remove one of them", earlier);
            }
        }
        Self { ranges, names }
    }

    pub fn ranges(&self) -> impl Iterator<Item = &Range> {
        self.ranges.iter().map(|(range, _)| range)
    }

    /// Reports a field or a value that has an excluded name or number.
    pub fn check(&self, name: &Name, number: i64, number_at: usize, report: &mut Violations<'_, '_>) {
        let before = &self.ranges[..self.ranges.partition_point(|(range, _)| range.first <= number)];
        if let Some((range, role)) = before.last().filter(|(range, _)| range.contains(number)) {
            let message = format!("`{}` has the number {number}, which is {role}", name.text);
            report.conflict(number_at, message, "choose another number", range.at);
        }
        if let Some(at) = self.names.get(name.text.as_str()) {
            report.conflict(name.at, format!("the name `{}` is reserved", name.text), "choose another name", *at);
        }
    }
}
