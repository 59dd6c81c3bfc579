//! Binary `FileDescriptorSet`s, in both directions.

mod decode;
mod defaults;
mod encode;
mod numbers;
mod record;

pub use self::decode::SetFile;
use super::{link::Item, wire::Value};

/// The files of a set, or else why the bytes are not one.
pub fn decode(bytes: &[u8]) -> Result<Vec<SetFile>, String> {
    let set = record::DescriptorFields::new(bytes)?;
    let members: Vec<SetFile> = set.delimited(numbers::FILE).map(decode::file).collect::<Result<_, _>>()?;
    if members.is_empty() { Err("it holds no files".to_owned()) } else { Ok(members) }
}

/// The set of some linked files.
pub fn encode<'p>(files: impl IntoIterator<Item = Item<'p>>) -> Vec<u8> {
    let mut set = Vec::new();
    files.into_iter().for_each(|file| Value::Delimited(&encode::descriptor(file)).write(numbers::FILE, &mut set));
    set
}
