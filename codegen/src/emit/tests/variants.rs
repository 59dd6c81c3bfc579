//! Finds the variants whose default value, built in code, must read back as the same variant.
//!
//! That cannot hold for every variant, since a schema may let two of them take the same value.

use super::Smallest;
use crate::{
    model::{Field, JsonKinds, Presence, Type, Union, Variant},
    plan::{Plan, Planned},
};

pub fn distinct<'a>(plan: &'a Plan, smallest: &Smallest<'_>, union: &'a Union) -> Vec<&'a Variant> {
    let is_testable = |variant: &Variant| match &variant.ty {
        Type::Named(id) => super::is_tested(smallest, plan.get(id)),
        other => *other != Type::Any,
    };
    let is_distinct = |variant: &Variant| {
        let kinds = plan.json_kinds(&variant.ty);
        let mut others = union.variants.iter().filter(|other| !std::ptr::eq(*other, variant));
        let is_ruled_out = |other: &Variant| match union.tag {
            _ if !plan.json_kinds(&other.ty).has(kinds) => true,
            Some(_) if has_tag(plan, union, variant) => {
                !variant.own_tags().iter().any(|tag| other.tags.contains(tag))
                    && (!variant.tags.is_empty() || !other.tags.is_empty())
            }
            _ => requires_more(plan, other, variant),
        };
        // If the variant's default does not set the tag, its JSON may match no variant at all.
        let may_mistag = plan.tag_field(union, variant).is_some() && variant.own_tags().is_empty();
        !may_mistag && others.all(is_ruled_out)
    };
    union.variants.iter().filter(|variant| is_testable(variant) && is_distinct(variant)).collect()
}

/// Whether a variant's default value is written with one of its own tags.
fn has_tag(plan: &Plan, union: &Union, variant: &Variant) -> bool {
    !variant.own_tags().is_empty() && plan.tag_field(union, variant).is_some_and(is_written)
}

/// Whether a variant requires a member that the default value of another lacks.
fn requires_more(plan: &Plan, variant: &Variant, than: &Variant) -> bool {
    let (Some(record), Some(other)) = (plan.object_record(&variant.ty), plan.object_record(&than.ty)) else {
        return false;
    };
    let is_lacking = |name: &str| !other.fields.iter().any(|field| field.name == name && is_written(field));
    record.fields.iter().any(|field| field.presence == Presence::Required && is_lacking(&field.name))
}

fn is_written(field: &Field) -> bool {
    field.presence == Presence::Required || field.initial.is_some()
}

/// Whether comparing the tag of a union's objects leaves TypeScript with the variants that have that tag.
pub fn narrows(plan: &Plan, union: &Union) -> bool {
    let is_generated = |def: Planned<'_>| def.typescript.mapped.is_none();
    let is_told_apart = |variant: &Variant| {
        (!variant.tags.is_empty() || variant.fallback.is_some())
            && plan.object_record(&variant.ty).is_some()
            && variant.ty.named().is_some_and(|id| is_generated(plan.get(id)))
    };
    union.tag.is_some()
        && union
            .variants
            .iter()
            .all(|variant| plan.json_kinds(&variant.ty) == JsonKinds::OBJECT && is_told_apart(variant))
}
