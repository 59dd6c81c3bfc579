//! A JSON value held in memory.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Number, Value};

use super::{Error, Kinds, Options, Reader, de, numbers, ser};

/// A JSON value. Unlike [`Value`], it borrows text, and keeps members in order and repeats too.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Node<'a> {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    /// When read, only for what is past `i64`.
    Uint(u64),
    Float(f64),
    String(Cow<'a, str>),
    Array(Vec<Node<'a>>),
    Object(Vec<(Cow<'a, str>, Node<'a>)>),
}

impl<'a> Node<'a> {
    /// What a value is written as. `canonical` chooses ProtoJSON's spelling for a bare scalar.
    pub fn of(value: &dyn super::Json, canonical: bool) -> Result<Node<'static>, Error> {
        Node::of_serde(&ser::Output { view: &value.view(), canonical })
    }

    /// What any serde type is written as.
    pub fn of_serde(value: &impl Serialize) -> Result<Node<'static>, Error> {
        let text = serde_json::to_string(value).map_err(Error::new)?;
        serde_json::from_str(&text).map_err(Error::new)
    }

    /// The error for a node that is not what was expected, such as "a string".
    #[cold]
    pub fn mismatch(&self, expected: &str) -> Error {
        Error::new(format_args!("expected {expected}, found {}", self.kind().describe()))
    }

    /// The same data as a [`Value`].
    pub fn to_value(&self) -> Result<Value, Error> {
        Ok(match self {
            Node::Null => Value::Null,
            Node::Bool(value) => Value::Bool(*value),
            Node::Int(value) => Value::from(*value),
            Node::Uint(value) => Value::from(*value),
            Node::Float(value) => Value::Number(Number::from_f64(*value).ok_or_else(numbers::not_finite)?),
            Node::String(text) => Value::String(text.as_ref().to_owned()),
            Node::Array(items) => Value::Array(items.iter().map(Node::to_value).collect::<Result<_, _>>()?),
            Node::Object(members) => {
                let members = members.iter().map(|(name, node)| Ok((name.as_ref().to_owned(), node.to_value()?)));
                Value::Object(members.collect::<Result<_, Error>>()?)
            }
        })
    }

    /// A copy that borrows nothing.
    pub fn to_static(&self) -> Node<'static> {
        let own = |text: &str| Cow::Owned(text.to_owned());
        match self {
            Node::Null => Node::Null,
            Node::Bool(value) => Node::Bool(*value),
            Node::Int(value) => Node::Int(*value),
            Node::Uint(value) => Node::Uint(*value),
            Node::Float(value) => Node::Float(*value),
            Node::String(text) => Node::String(own(text)),
            Node::Array(items) => Node::Array(items.iter().map(Node::to_static).collect()),
            Node::Object(members) => {
                Node::Object(members.iter().map(|(name, node)| (own(name), node.to_static())).collect())
            }
        }
    }

    pub(super) fn kind(&self) -> Kinds {
        match self {
            Node::Null => Kinds::NULL,
            Node::Bool(_) => Kinds::BOOL,
            Node::Int(_) | Node::Uint(_) | Node::Float(_) => Kinds::NUMBER,
            Node::String(_) => Kinds::STRING,
            Node::Array(_) => Kinds::ARRAY,
            Node::Object(_) => Kinds::OBJECT,
        }
    }

    /// An object's member. Of two with one name, the last counts.
    pub fn member(&self, wanted: &str) -> Option<&Node<'a>> {
        let Node::Object(members) = self else { return None };
        members.iter().rev().find(|(name, _)| name == wanted).map(|(_, node)| node)
    }
}

impl<'a> From<&'a str> for Node<'a> {
    fn from(text: &'a str) -> Self {
        Node::String(Cow::Borrowed(text))
    }
}

impl From<String> for Node<'_> {
    fn from(text: String) -> Self {
        Node::String(Cow::Owned(text))
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Node::Null => serializer.serialize_unit(),
            Node::Bool(value) => serializer.serialize_bool(*value),
            Node::Int(value) => serializer.serialize_i64(*value),
            Node::Uint(value) => serializer.serialize_u64(*value),
            Node::Float(value) => ser::double(*value, false, serializer),
            Node::String(text) => serializer.serialize_str(text),
            Node::Array(items) => serializer.collect_seq(items),
            Node::Object(members) => serializer.collect_map(members.iter().map(|(name, node)| (name, node))),
        }
    }
}

impl<'de> Deserialize<'de> for Node<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut reader, mut node) = (Reader::new(Options::new()), Node::Null);
        de::read(deserializer, &mut |input| reader.buffer(input).map(|read| node = read))?;
        Ok(node)
    }
}
