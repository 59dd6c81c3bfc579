//! What names and comments suggest about a field, where no definition describes it.

use std::collections::HashSet;

use super::{embeddable, messages, short};
use crate::{
    kubernetes::strip_prefix,
    model::{Field, Model, TypeDef, TypeId},
};

/// The messages that Go embeds wherever a field is named after them.
pub fn embedded_types(proto: &Model) -> HashSet<TypeId> {
    let fields = messages(proto).flat_map(|(id, def, record)| record.fields.iter().map(move |field| (id, def, field)));
    let embedded = fields.filter_map(|(owner, def, field)| {
        let (id, _) = embeddable(proto, field)?;
        (is_named_after(field, id) && comment_shows_embedding(owner, def, field)).then(|| id.clone())
    });
    embedded.collect()
}

/// Kubernetes documents every member of its own JSON, so a field with no comment is not a member.
fn comment_shows_embedding(owner: &TypeId, def: &TypeDef, field: &Field) -> bool {
    let in_api = strip_prefix(owner.as_str()).is_some_and(|name| name.starts_with("api."));
    let says_so = ["is embedded", "is inlined"].iter().any(|words| field.doc.contains(words));
    says_so || (in_api && field.doc.is_empty() && !def.doc.is_empty())
}

/// An embedded struct has no name of its own, so its protobuf field gets the name of its type.
pub fn is_named_after(field: &Field, id: &TypeId) -> bool {
    field.name.eq_ignore_ascii_case(short(id))
}

/// Whether the field's type is a part split off from its owner, as `VolumeSource` is from `Volume`,
/// or is what its owner only adds names to.
pub fn is_part_of(owner: &TypeId, field: &Field, id: &TypeId) -> bool {
    let stem = short(owner).trim_end_matches("Spec");
    match short(id).strip_prefix(stem) {
        Some("Source" | "Common" | "Value") => is_named_after(field, id),
        Some("Handler") => is_named_after(field, id) || field.name == "handler",
        _ => short(owner).strip_prefix("Named") == Some(short(id)) && is_named_after(field, id),
    }
}

/// The member that a field is written as, if that is not its name, with the reason.
pub fn member_name(field: &Field) -> Option<(String, &'static str)> {
    let name = field.name.as_str();
    let (first, rest) = name.split_at_checked(1)?;
    if first.chars().all(|c| c.is_ascii_uppercase()) {
        let opening = field.doc.split_whitespace().next().filter(|word| *word != name)?;
        return opening
            .eq_ignore_ascii_case(name)
            .then(|| (opening.to_owned(), "a comment opens with its member's name"));
    }
    let capitals = rest.bytes().take_while(u8::is_ascii_uppercase).count();
    // In `aPIGroup` the last capital starts the next word. In `uID` and `uIDs` it does not.
    let initials = if matches!(&rest[capitals..], "" | "s") { capitals } else { capitals.saturating_sub(1) };
    let lowered = format!("{first}{}{}", rest[..initials].to_ascii_lowercase(), &rest[initials..]);
    (capitals >= 2).then_some((lowered, "a leading initialism is all lower case"))
}
