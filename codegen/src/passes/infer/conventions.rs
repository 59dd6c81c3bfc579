//! What names and comments suggest about a Go type, where nothing describes it.
//!
//! Some conventions are followed at every API level. Others would change types that level 1 was released with, so that
//! level only reports them. The weakest hints are reported at every level, and never followed.

use std::collections::{HashMap, HashSet};

use super::{Sources, embeddable, facts::Fact, message, messages, prose, reshape, short};
use crate::{
    kubernetes::{has_prefix, strip_prefix},
    model::{Field, Model, Package, Record, Scalar, Type, TypeDef, TypeId},
    passes::align::likeness::letters,
};

/// A fact, and the convention that gives it.
pub type Convention = Option<(Fact, &'static str)>;

/// How go-to-protobuf marks a named Go slice, for which it makes up a message.
const SLICE_MARKER: &str = "+protobuf.nullable=true";
/// How controller-gen is told what JSON a type with its own marshaling writes.
const TYPE_MARKER: &str = "+kubebuilder:validation:Type=";

pub fn is_one_list(record: &Record) -> bool {
    matches!(record.fields[..], [Field { ty: Type::List(_), .. }])
}

/// Whether a message is declared as Kubernetes' `RawExtension` is.
pub fn is_raw_extension(record: &Record) -> bool {
    let [field] = &record.fields[..] else { return false };
    field.ty == Type::Scalar(Scalar::Bytes)
        && field.name == "raw"
        && field.proto.as_ref().is_some_and(|wire| wire.number == 1)
}

/// A message's only field, if that is `bytes`. The field may be inside an embedded message, whose JSON Go then writes.
fn wrapped_bytes<'a>(proto: &'a Model, record: &'a Record) -> Option<&'a Field> {
    let only = |record: &'a Record| if let [field] = &record.fields[..] { Some(field) } else { None };
    let field = only(record)?;
    let field = match &field.ty {
        Type::Named(id) if is_named_after(field, id) => only(message(&proto.types[id])?)?,
        _ => field,
    };
    (field.ty == Type::Scalar(Scalar::Bytes)).then_some(field)
}

pub fn wraps_bytes(proto: &Model, record: &Record) -> bool {
    wrapped_bytes(proto, record).is_some()
}

/// What a message is in JSON, if a convention says that it is not an object.
pub fn non_object(def: &TypeDef, record: &Record) -> Convention {
    if is_one_list(record) && def.doc.contains(SLICE_MARKER) {
        return Some((Fact::OneField, SLICE_MARKER));
    }
    is_raw_extension(record).then_some((Fact::Raw, "its one field is `bytes raw = 1`"))
}

/// As [`non_object`], for the conventions that level 1 only reports.
pub fn non_object_at_level_2(proto: &Model, id: &TypeId, def: &TypeDef, record: &Record) -> Convention {
    let [field] = &record.fields[..] else {
        return choice(proto, id, record).map(|fact| (fact, "its name and its fields offer a choice"));
    };
    let marked = def.doc.lines().find_map(|line| line.trim().strip_prefix(TYPE_MARKER));
    let holds_value = wrapped_bytes(proto, record).is_some_and(|field| ["value", "raw"].contains(&field.name.as_str()));
    match (&field.ty, marked) {
        (Type::Scalar(Scalar::String | Scalar::Bytes), Some("number" | "integer")) => Some((Fact::Number, TYPE_MARKER)),
        (Type::List(_), Some("array")) | (Type::Scalar(Scalar::String), Some("string")) => {
            Some((Fact::OneField, TYPE_MARKER))
        }
        (Type::List(_), _) if possible_non_object(id, record).is_some() && is_only_in_lists(proto, id) => {
            Some((Fact::OneField, "protobuf needs a message for the inner list of a list of lists"))
        }
        (Type::Scalar(_), _) if holds_value => Some((Fact::Raw, "its one field is `bytes value`")),
        (Type::Named(_), _) if holds_value => Some((Fact::OneField, "it embeds a type that is JSON held as bytes")),
        _ => None,
    }
}

fn is_only_in_lists(proto: &Model, id: &TypeId) -> bool {
    let uses: Vec<&Type> = proto.types.values().flat_map(TypeDef::parts).filter(|ty| ty.named() == Some(id)).collect();
    !uses.is_empty() && uses.iter().all(|ty| matches!(ty, Type::List(_))) && !has_prefix(id.as_str())
}

/// The kind of choice that a message such as `JSONSchemaPropsOrBool` or `Int64OrString` is.
pub fn choice(proto: &Model, id: &TypeId, record: &Record) -> Option<Fact> {
    if reshape::is_int_or_string(record) {
        return Some(Fact::IntOrString);
    }
    let has_or = short(id).split("Or").skip(1).any(|rest| rest.starts_with(char::is_uppercase));
    let is_one_oneof = record.oneofs.len() == 1 && record.fields.iter().all(|field| field.oneof.is_some());
    ((has_or || is_one_oneof) && reshape::choice(proto, id, record).is_ok()).then_some(Fact::OneOf)
}

/// A hint that a message is just its one field: the field is called `value` or the like, or repeats the message's name.
pub fn possible_non_object(id: &TypeId, record: &Record) -> Option<Fact> {
    let [field] = &record.fields[..] else { return None };
    let name = letters(&field.name);
    let says_nothing = ["value", "values", "items"].contains(&name.as_str()) || letters(short(id)).ends_with(&name);
    (says_nothing && field.ty.held().is_none()).then_some(Fact::OneField)
}

/// What the messages, taken together, show about embedding.
pub struct Embedding {
    /// The messages that Go embeds wherever a field is named after them.
    types: HashSet<TypeId>,
    /// The packages in which nearly every field has a comment.
    documented: HashSet<Package>,
}

impl Embedding {
    pub fn survey(proto: &Model, sources: &Sources<'_>) -> Self {
        let mut types = HashSet::new();
        let mut counts: HashMap<&Package, (usize, usize)> = HashMap::new();
        for (owner, def, record) in messages(proto).filter(|(id, ..)| sources.is_go(id)) {
            for field in &record.fields {
                let (documented, all) = counts.entry(&def.package).or_default();
                (*documented, *all) = (*documented + usize::from(!prose(&field.doc).is_empty()), *all + 1);
                let inner = embeddable(proto, field).filter(|(id, _)| sources.is_go(id) && is_named_after(field, id));
                types.extend(inner.filter(|_| comment_shows_embedding(owner, def, field)).map(|(id, _)| id.clone()));
            }
        }
        let documented = counts.into_iter().filter(|(_, (documented, all))| documented * 4 >= all * 3);
        Self { types, documented: documented.map(|(package, _)| package.clone()).collect() }
    }

    /// Why the message `id` in a field of `owner` is taken to be embedded.
    pub fn convention(&self, owner: &TypeId, field: &Field, id: &TypeId) -> Option<&'static str> {
        if is_part_of(owner, field, id) {
            return Some("a type whose name extends its owner's, or the reverse, is embedded");
        }
        (self.types.contains(id) && is_named_after(field, id)).then_some("comments show that Go embeds this type")
    }

    /// As [`Self::convention`], for the conventions that level 1 only reports.
    pub fn convention_at_level_2(
        &self,
        owner: &TypeId,
        def: &TypeDef,
        field: &Field,
        id: &TypeId,
    ) -> Option<&'static str> {
        if has_prefix(owner.as_str()) || !is_named_after(field, id) {
            return None;
        }
        let stands_out = self.documented.contains(&def.package) && field.doc.is_empty();
        (stands_out || field.doc.contains("embedded struct"))
            .then_some("its field has its name, and no comment of its own")
    }
}

/// Whether a field's name is one that an embedded message could have been given.
pub fn may_be_embedded(field: &Field, id: &TypeId) -> bool {
    let is_usual_member = ["metadata", "spec", "status", "template"].contains(&field.name.as_str());
    let is_shortened = field.doc.is_empty() && !is_usual_member && letters(short(id)).ends_with(&letters(&field.name));
    is_named_after(field, id) || is_shortened
}

/// Kubernetes documents every member of its own JSON, so a field with no comment is not a member.
fn comment_shows_embedding(owner: &TypeId, def: &TypeDef, field: &Field) -> bool {
    let in_api = strip_prefix(owner.as_str()).is_some_and(|name| name.starts_with("api."));
    let says_so = ["is embedded", "is inlined"].iter().any(|words| field.doc.contains(words));
    says_so || (in_api && field.doc.is_empty() && !def.doc.is_empty())
}

/// An embedded struct has no name of its own, so its protobuf field gets the name of its type.
fn is_named_after(field: &Field, id: &TypeId) -> bool {
    field.name.eq_ignore_ascii_case(short(id))
}

/// Whether the field's type is a part of its owner, going by their names: `VolumeSource` in `Volume`, or `Cluster` in
/// `NamedCluster`.
fn is_part_of(owner: &TypeId, field: &Field, id: &TypeId) -> bool {
    let stem = short(owner).trim_end_matches("Spec");
    match short(id).strip_prefix(stem) {
        Some("Source" | "Common" | "Value") => is_named_after(field, id),
        Some("Handler") => is_named_after(field, id) || field.name == "handler",
        _ => short(owner).strip_prefix("Named") == Some(short(id)) && is_named_after(field, id),
    }
}

/// The member that a field is written as, if that is not its name.
pub fn member_name(field: &Field) -> Convention {
    let name = field.name.as_str();
    let (first, rest) = name.split_at_checked(1)?;
    if first.chars().all(|c| c.is_ascii_uppercase()) {
        let opening = field.doc.split_whitespace().next().filter(|word| *word != name)?;
        return opening
            .eq_ignore_ascii_case(name)
            .then(|| (Fact::Name(opening.to_owned()), "a comment opens with its member's name"));
    }
    let capitals = rest.bytes().take_while(u8::is_ascii_uppercase).count();
    // In `aPIGroup` the last capital starts the next word. In `uID` and `uIDs` it does not.
    let initials = if matches!(&rest[capitals..], "" | "s") { capitals } else { capitals.saturating_sub(1) };
    let lowered = format!("{first}{}{}", rest[..initials].to_ascii_lowercase(), &rest[initials..]);
    (capitals >= 2).then_some((Fact::Name(lowered), "a leading initialism is all lower case"))
}

/// A hint that a member is not called as its field is: the comment, which opens with the Go field's name, has a longer
/// name.
pub fn may_be_renamed(field: &Field) -> bool {
    let opening = field.doc.split_whitespace().next().unwrap_or_default();
    let is_identifier = opening.chars().all(char::is_alphanumeric) && opening.chars().skip(1).any(char::is_uppercase);
    is_identifier && letters(opening).strip_prefix(&letters(&field.name)).is_some_and(|rest| rest.len() > 1)
}
