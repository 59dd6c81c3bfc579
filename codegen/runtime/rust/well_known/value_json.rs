//! The JSON form of `Value` and its parts.

use std::collections::BTreeMap;

use super::{Kind, ListValue, NullValue, Struct, Value};
use crate::{
    json::{Error, Kinds, Leaf, Node, Reader, leaf},
    memory,
};

fn read_value(node: &Node<'_>, reader: &mut Reader) -> Result<Value, Error> {
    let mut value = Value::default();
    value.read(node, reader)?;
    Ok(value)
}

impl Leaf for Value {
    fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error> {
        *self = match node {
            Node::Null => NullValue::NullValue.into(),
            Node::Bool(value) => (*value).into(),
            Node::String(text) => text.as_ref().into(),
            Node::Int(_) | Node::Uint(_) | Node::Float(_) => {
                let mut number = 0.0_f64;
                reader.read_node(&mut number, node, true)?;
                number.into()
            }
            Node::Array(_) => {
                let mut list = ListValue::default();
                list.read(node, reader)?;
                list.into()
            }
            Node::Object(_) => {
                let mut object = Struct::default();
                object.read(node, reader)?;
                object.into()
            }
        };
        Ok(())
    }

    fn write(&self) -> Result<Node<'_>, Error> {
        match &self.kind {
            None | Some(Kind::NullValue(_)) => Ok(Node::Null),
            Some(Kind::NumberValue(number)) if number.is_finite() => Ok(Node::Float(*number)),
            Some(Kind::NumberValue(number)) => Err(Error::new(format_args!("a Value of {number} has no JSON form"))),
            Some(Kind::StringValue(text)) => Ok(text.as_str().into()),
            Some(Kind::BoolValue(value)) => Ok(Node::Bool(*value)),
            Some(Kind::StructValue(object)) => object.write(),
            Some(Kind::ListValue(list)) => list.write(),
        }
    }

    fn may_round(&self) -> bool {
        true
    }
}

impl Leaf for Struct {
    fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error> {
        let Node::Object(members) = node else { return Err(node.mismatch("an object")) };
        let mut fields = BTreeMap::new();
        for (name, node) in members {
            memory::take(|| memory::entry(fields.len(), size_of::<Value>())).map_err(Error::new)?;
            let value = read_value(node, reader).map_err(|error| error.in_member(name))?;
            if fields.insert(name.as_ref().to_owned(), value).is_some() {
                return Err(Error::new("the member is given twice").in_member(name));
            }
        }
        *self = fields.into();
        Ok(())
    }

    fn write(&self) -> Result<Node<'_>, Error> {
        let members = self.fields.iter().map(|(name, value)| Ok((name.into(), value.write()?)));
        members.collect::<Result<_, _>>().map(Node::Object)
    }

    fn kinds(&self) -> Kinds {
        Kinds::OBJECT
    }

    fn may_round(&self) -> bool {
        true
    }
}

impl Leaf for ListValue {
    fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error> {
        let Node::Array(items) = node else { return Err(node.mismatch("an array")) };
        memory::take(|| items.len() * memory::item(1, size_of::<Value>())).map_err(Error::new)?;
        let read = |(index, node)| read_value(node, reader).map_err(|error| error.in_item(index));
        *self = items.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?.into();
        Ok(())
    }

    fn write(&self) -> Result<Node<'_>, Error> {
        self.values.iter().map(Value::write).collect::<Result<_, _>>().map(Node::Array)
    }

    fn kinds(&self) -> Kinds {
        Kinds::ARRAY
    }

    fn may_round(&self) -> bool {
        true
    }
}

impl Leaf for NullValue {
    fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error> {
        *self = match node {
            Node::Null => Self::NullValue,
            Node::String(name) if name == "NULL_VALUE" => Self::NullValue,
            Node::String(name) => return Err(Error::unknown_name(&format_args!("expected null, found {name:?}"))),
            other => reader.enum_number(other)?.into(),
        };
        Ok(())
    }

    fn write(&self) -> Result<Node<'_>, Error> {
        Ok(Node::Null)
    }

    fn kinds(&self) -> Kinds {
        Kinds::NULL
    }

    fn is_zero(&self) -> bool {
        i32::from(*self) == 0
    }
}

leaf!(Value);
leaf!(Struct);
leaf!(ListValue);
leaf!(NullValue);
