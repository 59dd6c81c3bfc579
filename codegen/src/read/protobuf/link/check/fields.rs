//! The rules for one field or extension.

use std::ops::RangeInclusive;

use super::{Violations, extensions};
use crate::{
    diagnostic::did_you_mean,
    model::Scalar,
    read::protobuf::{
        link::{Field, Message, ValueType},
        names,
        tree::{Constant, Edition, FieldType, Label, MAX_NUMBER},
    },
};

/// The numbers that protobuf keeps for itself.
const KEPT_NUMBERS: RangeInclusive<i64> = 19_000..=19_999;

pub(super) fn check(field: Field<'_>, report: &mut Violations<'_, '_>) {
    let tree = field.tree;
    if field.is_extension() {
        extensions::check(field, report);
    } else if !(1..=MAX_NUMBER).contains(&tree.number) {
        report.error_at(
            tree.number_at,
            "this field number is out of range",
            format!("choose one from 1 to {MAX_NUMBER}"),
        );
    }
    // protoc checks this only in the files that it is asked to compile.
    if KEPT_NUMBERS.contains(&tree.number) && field.file().is_input {
        report.error_at(tree.number_at, "the numbers 19000 to 19999 are reserved for protobuf", "choose another");
    }
    let has_nul = tree.json_name.as_ref().is_some_and(|name| name.contains('\0'));
    report.forbid(has_nul, "a JSON name may not hold a NUL character", "choose another `json_name`");
    default(field, report);
    options(field, report);
    if let Some(entry) = field.map_entry() {
        map(field, entry, report);
    }
    edition(field, report);
    if !field.holder().is_map_entry() {
        features(field, report);
    }
}

fn default(field: Field<'_>, report: &mut Violations<'_, '_>) {
    let Some(default) = &field.tree.default else { return };
    let remove = "remove the default";
    match (field.kind(), default) {
        _ if field.edition() == Edition::Proto3 => report.forbid(true, "proto3 has no defaults", remove),
        _ if field.is_repeated() => report.forbid(true, "a repeated field may not have a default", remove),
        _ if !field.has_presence() => {
            report.forbid(true, "a field with implicit presence may not have a default", remove)
        }
        (ValueType::Message(_), _) => report.forbid(true, "a message field may not have a default", remove),
        (ValueType::Enum(enumeration), Constant::Word(word)) if enumeration.value(word).is_none() => {
            let help = did_you_mean(word, enumeration.values().map(|value| value.name()), "name one of its values");
            report.error_at(field.name_at(), format!("`{}` has no value `{word}`", enumeration.full_name()), help);
        }
        _ => {}
    }
}

fn options(field: Field<'_>, report: &mut Violations<'_, '_>) {
    let options = field.options();
    let is_plain_message = field.message_type().is_some() && !field.is_delimited();
    let is_wide = matches!(field.kind(), ValueType::Scalar(scalar) if scalar.is_64_bit());
    let rules = [
        ("packed", field.is_packable(), "a repeated field of numbers, bools or an enum"),
        ("lazy", is_plain_message, "a message field"),
        ("unverified_lazy", is_plain_message && !field.is_extension(), "a message field that is no extension"),
        ("jstype", is_wide, "a 64-bit integer"),
    ];
    for (option, _, needs) in rules.into_iter().filter(|(option, fits, _)| !fits && options.is_true(option)) {
        report.error_at(field.option_at(option), format!("`{option}` is only for {needs}"), "remove the option");
    }
}

fn map(field: Field<'_>, entry: Message<'_>, report: &mut Violations<'_, '_>) {
    let part = |name: &str, number: i64| {
        entry.field(name).filter(|part| part.tree.number == number && part.tree.label == Label::Optional)
    };
    let is_own = entry.parent() == field.holder().item && entry.name() == names::map_entry(field.name());
    let is_well_formed = is_own && field.is_repeated() && entry.children().count() == 2;
    let Some((key, value)) = part("key", 1).zip(part("value", 2)).filter(|_| is_well_formed) else {
        return report.forbid(true, "this field's type is the entry of a map", "declare it as `map<KEY, VALUE>`");
    };
    let is_key =
        matches!(key.kind(), ValueType::Scalar(it) if !matches!(it, Scalar::Float | Scalar::Double | Scalar::Bytes));
    report.forbid(!is_key, "a map's key must be an integer, a bool or a string", "change the key's type");
    let lacks_zero =
        matches!(value.kind(), ValueType::Enum(it) if it.tree.values.first().is_some_and(|it| it.number != 0));
    report.forbid(lacks_zero, "an enum in a map must start with a value that is zero", "put such a value first");
}

/// What each version of the language leaves out.
fn edition(field: Field<'_>, report: &mut Violations<'_, '_>) {
    let (edition, options) = (field.edition(), field.options());
    let is_closed = matches!(field.kind(), ValueType::Enum(enumeration) if enumeration.is_closed());
    if edition >= Edition::Proto3 {
        let is_group = matches!(field.tree.ty, FieldType::Group(_));
        let help = "declare a message; in editions, `features.message_encoding = DELIMITED` encodes it as a group";
        report.forbid(is_group, "only proto2 has groups", help);
        report.forbid(field.tree.label == Label::Required, "only proto2 has `required`", "remove the label");
    }
    if edition == Edition::Proto3 {
        report.forbid(is_closed, "a proto3 field may not have a closed enum as its type", "use an open enum");
    } else if is_closed && !field.is_repeated() && !field.has_presence() {
        let help = "give the field `features.field_presence = EXPLICIT`, or open the enum";
        report.forbid(true, "a field with implicit presence may not have a closed enum as its type", help);
    }
    let (packed, ctype) = (options.has("packed"), options.has("ctype"));
    let help = "use `features.repeated_field_encoding`";
    report.forbid_option("packed", packed && edition.has_features(), "editions have no `packed`", help);
    let help = "use `features.(pb.cpp).string_type`";
    report.forbid_option("ctype", ctype && edition >= Edition::Year2024, "edition 2024 has no `ctype`", help);
}

/// A field may set only the features that apply to it.
fn features(field: Field<'_>, report: &mut Violations<'_, '_>) {
    if !field.options().has("features") {
        return;
    }
    let own = field.options().message("features");
    let is_string = |field: Field<'_>| matches!(field.kind(), ValueType::Scalar(Scalar::String));
    let (is_message, entry) = (field.message_type().is_some(), field.map_entry());
    let is_single = !field.is_repeated() && field.oneof().is_none() && !field.is_extension();
    let has_strings = is_string(field) || entry.is_some_and(|entry| entry.fields().any(is_string));
    let rules = [
        ("field_presence", None, is_single, "a field that is not repeated, in a oneof or an extension"),
        ("field_presence", Some("IMPLICIT"), !is_message, "a field that is not a message"),
        ("repeated_field_encoding", None, field.is_repeated(), "a repeated field"),
        (
            "repeated_field_encoding",
            Some("PACKED"),
            field.is_packable(),
            "a repeated field of numbers, bools or an enum",
        ),
        ("utf8_validation", None, has_strings, "a field that holds strings"),
        ("message_encoding", None, is_message && entry.is_none(), "a message field that is not a map"),
    ];
    for (feature, value, fits, needs) in rules {
        if let Some(set) = own.word(feature).filter(|set| !fits && value.is_none_or(|value| value == *set)) {
            let message = format!("`{feature} = {set}` is only for {needs}");
            return report.error_at(field.option_at("features"), message, "remove the feature");
        }
    }
}
