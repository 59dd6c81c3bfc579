//! Lists the options of .proto inputs that the model does not record. `diff` reports a change to them.

use super::{
    link::{Item, Pool},
    wire,
};
use crate::{digest, plan::Unread};

/// The standard options that the model has the facts of.
const RECORDED: [&str; 7] =
    ["allow_alias", "default", "deprecated", "features", "json_name", "message_set_wire_format", "packed"];
/// Custom options have the numbers from here up.
const FIRST_CUSTOM: u32 = 1000;

pub fn options(pool: &Pool<'_>) -> Unread {
    let of_file = |file: Item<'_>| {
        let place = |item: Item<'_>| [item.full_name(), "options".to_owned()].join("/");
        let places = file.all().filter_map(|item| Some((place(item), fingerprint(item)?)));
        (file.file().name.clone(), places.collect())
    };
    let mut unread: Unread = pool.files().filter(|file| file.file().is_input).map(of_file).collect();
    unread.retain(|_, places| !places.is_empty());
    unread
}

fn fingerprint(item: Item<'_>) -> Option<String> {
    let (written, bytes) = (&item.decl().head()?.options.written, item.runtime_options()?);
    let is_unread = written.iter().any(|setting| !RECORDED.iter().any(|name| setting.starts_with(name)))
        || wire::fields(&bytes).flatten().any(|(number, _)| number >= FIRST_CUSTOM);
    is_unread.then(|| digest::mark(&bytes))
}
