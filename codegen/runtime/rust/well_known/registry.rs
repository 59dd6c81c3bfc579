//! The types that an `Any` can be converted for, and that conversion.
//!
//! The registry is global because serde gives a value no context to look in.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    sync::{LazyLock, PoisonError, RwLock},
};

use prost::Name;

use super::{
    Any, BoolValue, BytesValue, DoubleValue, Duration, Empty, FieldMask, FloatValue, Int32Value, Int64Value, ListValue,
    StringValue, Struct, Timestamp, UInt32Value, UInt64Value, Value,
    any::json::{Members, TYPE},
};
use crate::{
    json::{Error, Json, Node, Reader, View},
    wire::{Fields, MAX_DEPTH, prost_impl},
};

/// The member that holds a message whose JSON is not an object of its fields.
const VALUE: &str = "value";

/// A message in both of its formats. Older compilers cannot cast it to a supertrait.
trait Payload {
    fn wire(&mut self) -> &mut dyn Fields;
    fn json(&mut self) -> &mut dyn Json;
}

impl<M: Fields + Json> Payload for M {
    fn wire(&mut self) -> &mut dyn Fields {
        self
    }

    fn json(&mut self) -> &mut dyn Json {
        self
    }
}

type Create = fn() -> Box<dyn Payload>;

static TYPES: LazyLock<RwLock<BTreeMap<String, Create>>> = LazyLock::new(|| {
    RwLock::new(BTreeMap::from([
        entry::<Any>(),
        entry::<BoolValue>(),
        entry::<BytesValue>(),
        entry::<DoubleValue>(),
        entry::<Duration>(),
        entry::<Empty>(),
        entry::<FieldMask>(),
        entry::<FloatValue>(),
        entry::<Int32Value>(),
        entry::<Int64Value>(),
        entry::<ListValue>(),
        entry::<StringValue>(),
        entry::<Struct>(),
        entry::<Timestamp>(),
        entry::<UInt32Value>(),
        entry::<UInt64Value>(),
        entry::<Value>(),
    ]))
});

thread_local! {
    /// While a payload is being written, the `Any`s that have been met in it.
    static WAITING: RefCell<Option<Vec<Option<Any>>>> = const { RefCell::new(None) };
}

/// Lets an [`Any`] that holds this type be read and written as JSON, anywhere in the process.
///
/// Each generated crate has a `registry::register_types` that does this for all of its messages.
pub fn register<M: Fields + Json + Name + Default + 'static>() {
    let (name, create) = entry::<M>();
    TYPES.write().unwrap_or_else(PoisonError::into_inner).insert(name, create);
}

fn entry<M: Fields + Json + Name + Default + 'static>() -> (String, Create) {
    (M::full_name(), || Box::new(M::default()))
}

fn create(any: &Any) -> Result<Box<dyn Payload>, Error> {
    let types = TYPES.read().unwrap_or_else(PoisonError::into_inner);
    let create = any.type_name().and_then(|name| types.get(name));
    create
        .map(|create| create())
        .ok_or_else(|| Error::new(format_args!("the type {:?} is not registered", any.type_url)))
}

/// Whether the message's fields stand beside `@type`, and not under `value`.
fn is_inline(any: &Any, message: &dyn Json) -> bool {
    matches!(message.view(), View::Record(..)) || any.is::<Empty>()
}

pub(super) fn read_payload(any: &mut Any, mut members: Members<'_>, reader: &mut Reader) -> Result<(), Error> {
    let mut message = create(any)?;
    // Some implementations spell `Empty` as they do the other well-known types.
    let is_wrapped_empty = any.is::<Empty>() && members.iter().any(|(name, _)| name == VALUE);
    if is_inline(any, message.json()) && !is_wrapped_empty {
        match message.json().view() {
            View::Record(..) => reader.read_members(message.json(), &members)?,
            _ => refuse_others(&members, reader)?,
        }
    } else {
        let index = members.iter().position(|(name, _)| name == VALUE);
        let (_, value) = members.remove(index.ok_or_else(|| Error::new("missing member `value`"))?);
        refuse_others(&members, reader)?;
        reader.read_node(message.json(), value, true).map_err(|error| error.in_member(VALUE))?;
    }
    any.value = prost_impl::encode_to_vec(message.wire());
    Ok(())
}

/// Treats members as those of a message with no fields.
fn refuse_others(members: &Members<'_>, reader: &mut Reader) -> Result<(), Error> {
    let names = members.iter().map(|(name, _)| (name.clone(), Node::Null));
    reader.read_node(&mut Empty::default(), &Node::Object(names.collect()), true)
}

/// The JSON of an `Any`.
///
/// One inside another's payload is only marked at first, and is written once that payload has been
/// dropped. Otherwise each level would hold a copy of all the levels inside it.
pub(super) fn write(any: &Any) -> Result<Node<'static>, Error> {
    let index = WAITING.with_borrow_mut(|waiting| {
        waiting.as_mut().map(|waiting| {
            waiting.push(Some(any.clone()));
            waiting.len() as i64 - 1
        })
    });
    match index {
        // No value is written with a member twice.
        Some(index) => Ok(Node::Object(vec![(TYPE.into(), Node::Int(index)); 2])),
        None => write_out(any.clone(), 0),
    }
}

/// `depth` is in levels of messages. Each payload is decoded apart, so they share one allowance.
fn write_out(any: Any, depth: u32) -> Result<Node<'static>, Error> {
    let mut message = create(&any)?;
    if depth >= MAX_DEPTH {
        return Err(Error::new(format_args!("messages nest more than {MAX_DEPTH} levels deep")));
    }
    let depth = prost_impl::merge_slice(message.wire(), true, &any.value, depth + 1).map_err(Error::new)?;
    WAITING.set(Some(Vec::new()));
    let (node, waiting) = (Node::of(message.json(), true), WAITING.take());
    let mut members = vec![(TYPE.into(), any.type_url.clone().into())];
    match node? {
        Node::Object(fields) if is_inline(&any, message.json()) => members.extend(fields),
        value => members.push((VALUE.into(), value)),
    }
    drop((any, message));
    let mut node = Node::Object(members);
    fill_in(&mut node, &mut waiting.unwrap_or_default(), depth)?;
    Ok(node)
}

/// Replaces each mark with the `Any` that it stands for.
fn fill_in(node: &mut Node<'static>, waiting: &mut [Option<Any>], depth: u32) -> Result<(), Error> {
    match node {
        Node::Object(members) => match &members[..] {
            [(name, Node::Int(index)), second] if name == TYPE && members[0] == *second => {
                if let Some(any) = waiting.get_mut(*index as usize).and_then(Option::take) {
                    *node = write_out(any, depth)?;
                }
                Ok(())
            }
            _ => members.iter_mut().try_for_each(|(_, member)| fill_in(member, waiting, depth)),
        },
        Node::Array(items) => items.iter_mut().try_for_each(|item| fill_in(item, waiting, depth)),
        _ => Ok(()),
    }
}
