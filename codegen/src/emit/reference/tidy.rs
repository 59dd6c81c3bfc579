//! Runs another generator without trusting it, and keeps only the types of what it writes.

use std::{
    collections::HashSet,
    panic::{self, AssertUnwindSafe},
};

use syn::{Attribute, Fields, Item, visit_mut::VisitMut};

/// Turns a panic into an error. The program's panic hook still runs, since a library should not replace it.
pub fn catch<T>(run: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Err(format!("it panicked: {}", message.and_then(|text| text.lines().next()).unwrap_or_default()))
    })
}

/// Drops docs and `impl` blocks, which the derived codecs do not use. Fails on a name that is
/// declared twice, which would not compile.
pub fn types_only(items: &mut Vec<Item>) -> Result<(), String> {
    let mut names = Vec::new();
    for item in items.iter_mut() {
        NoDocs.visit_item_mut(item);
        match item {
            Item::Struct(record) => {
                distinct_fields(&record.fields)?;
                names.push(record.ident.to_string());
            }
            Item::Enum(choice) => {
                distinct(choice.variants.iter().map(|variant| variant.ident.to_string()))?;
                choice.variants.iter().try_for_each(|variant| distinct_fields(&variant.fields))?;
                names.push(choice.ident.to_string());
            }
            Item::Mod(module) => {
                module.content.iter_mut().try_for_each(|(_, items)| types_only(items))?;
                names.push(module.ident.to_string());
            }
            _ => {}
        }
    }
    items.retain(|item| matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Mod(_)));
    distinct(names)
}

fn distinct_fields(fields: &Fields) -> Result<(), String> {
    distinct(fields.iter().filter_map(|field| Some(field.ident.as_ref()?.to_string())))
}

fn distinct(names: impl IntoIterator<Item = String>) -> Result<(), String> {
    let mut seen = HashSet::new();
    let twice = names.into_iter().find(|name| !seen.insert(name.clone()));
    twice.map_or(Ok(()), |name| Err(format!("it declares `{name}` twice")))
}

struct NoDocs;

impl VisitMut for NoDocs {
    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        attributes.retain(|attribute| !attribute.path().is_ident("doc"));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_is_an_error() {
        assert_eq!(super::catch::<()>(|| panic!("not yet\nmore")), Err("it panicked: not yet".to_owned()));
    }
}
