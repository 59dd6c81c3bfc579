//! The rules for `feature_support`, which says in which editions an option or its value may be used.

use super::Violations;
use crate::read::protobuf::link::{ValueType, values::Values};

const OPTION: &str = "feature_support";

#[derive(Clone, Copy, Default)]
struct FeatureSupport {
    introduced: Option<i64>,
    deprecated: Option<i64>,
    removed: Option<i64>,
    has_warning: bool,
    has_error: bool,
}

pub(super) fn check(report: &mut Violations<'_, '_>) {
    let item = report.item;
    if !item.options().has(OPTION) {
        return;
    }
    let own = FeatureSupport::default().with(item.options());
    let mut fault = own.fault();
    if let Some(ValueType::Enum(enumeration)) = item.as_field().map(|field| field.kind()) {
        let mut values = enumeration.values().map(|value| own.with(value.options()));
        fault = fault.or_else(|| values.find_map(|value| value.fault().or(value.outlives(own))));
    }
    if let Some(fault) = fault {
        let help =
            "give the editions in order, with a `deprecation_warning` or `removal_error` for each of those steps";
        report.error_at(item.option_at(OPTION), format!("this `{OPTION}` {fault}"), help);
    }
}

impl FeatureSupport {
    /// With whatever a declaration's options say instead.
    fn with(self, options: Values<'_>) -> Self {
        let own = options.message(OPTION);
        Self {
            introduced: own.number("edition_introduced").or(self.introduced),
            deprecated: own.number("edition_deprecated").or(self.deprecated),
            removed: own.number("edition_removed").or(self.removed),
            has_warning: self.has_warning || own.has("deprecation_warning"),
            has_error: self.has_error || own.has("removal_error"),
        }
    }

    fn fault(self) -> Option<&'static str> {
        let (introduced, deprecated) = (self.introduced.unwrap_or(0), self.deprecated.unwrap_or(0));
        if self.deprecated.is_some_and(|deprecated| deprecated < introduced)
            || self.removed.is_some_and(|removed| removed < introduced || removed <= deprecated)
        {
            return Some("has its editions out of order");
        }
        let is_removal_explained = match self.removed {
            Some(removed) => self.has_error || removed == introduced,
            None => !self.has_error,
        };
        let is_explained = is_removal_explained && self.deprecated.is_some() == self.has_warning;
        (!is_explained).then_some("has an edition without its text, or a text without its edition")
    }

    /// Whether a value claims editions that its field does not have.
    fn outlives(self, field: Self) -> Option<&'static str> {
        let is_later = |own: Option<i64>, limit: Option<i64>| limit.is_some() && own > limit;
        let is_wider = self.introduced < field.introduced
            || is_later(self.deprecated, field.deprecated)
            || is_later(self.removed, field.removed);
        is_wider.then_some("is narrower than that of one of the enum's values")
    }
}
