//! The types that an `Any` can be converted for, and that conversion.
//!
//! The registry is global because serde gives a value no context to look in.

use std::{
    cell::Cell,
    collections::BTreeMap,
    sync::{LazyLock, PoisonError, RwLock},
};

use prost::Name;

use super::{
    Any, BoolValue, BytesValue, DoubleValue, Duration, Empty, FieldMask, FloatValue, Int32Value, Int64Value, ListValue,
    StringValue, Struct, Timestamp, UInt32Value, UInt64Value, Value, any::json::Members,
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
    /// How deep the `Any` that is being written stands inside others, in levels of messages.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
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
        reader.read_node(message.json(), &Node::Object(members), true)?;
    } else {
        let index = members.iter().position(|(name, _)| name == VALUE);
        let (_, value) = members.remove(index.ok_or_else(|| Error::new("missing member `value`"))?);
        reader.read_node(&mut Empty::default(), &Node::Object(members), true)?;
        reader.read_node(message.json(), &value, true).map_err(|error| error.in_member(VALUE))?;
    }
    any.value = prost_impl::encode_to_vec(message.wire());
    Ok(())
}

pub(super) fn write_payload(any: &Any) -> Result<Members<'static>, Error> {
    let mut message = create(any)?;
    // Each payload is decoded apart, so they share one allowance lest they nest without limit.
    let outer = DEPTH.get();
    if outer >= MAX_DEPTH {
        return Err(Error::new(format_args!("messages nest more than {MAX_DEPTH} levels deep")));
    }
    DEPTH.set(prost_impl::merge_slice(message.wire(), true, &any.value, outer + 1).map_err(Error::new)?);
    let node = Node::of(message.json(), true);
    DEPTH.set(outer);
    match node? {
        Node::Object(members) if is_inline(any, message.json()) => Ok(members),
        value => Ok(vec![(VALUE.into(), value)]),
    }
}
