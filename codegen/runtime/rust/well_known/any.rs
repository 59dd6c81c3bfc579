//! `Any`.

use crate::Unknown;

/// A message of any type, with that type's name.
///
/// Its JSON spells out the message, so the type must be known: a well-known one, or one given to
/// `register`. Without the `prost` feature there are no bytes to convert to, and the JSON members
/// are kept in `unknown` instead.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Any {
    /// A URL that ends in `/` and the message's full name.
    pub type_url: String,
    /// The message in protobuf.
    pub value: Vec<u8>,
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

impl Any {
    /// The full name of the message that it holds.
    pub fn type_name(&self) -> Option<&str> {
        self.type_url.rsplit_once('/').map(|(_, name)| name)
    }
}

#[cfg(feature = "prost")]
mod wire {
    use prost::{DecodeError, Name};

    use super::{Any, Unknown};
    use crate::wire::{Fields, Reader, Writer, error};

    impl Any {
        /// Holds a message.
        pub fn pack<M: Name>(message: &M) -> Self {
            let type_url = format!("type.googleapis.com/{}", M::full_name());
            Self { type_url, value: message.encode_to_vec(), unknown: Unknown::default() }
        }

        /// Whether it holds a message of this type.
        pub fn is<M: Name>(&self) -> bool {
            self.type_name() == Some(&M::full_name())
        }

        /// Decodes the message that it holds. It is an error if that has another type.
        pub fn unpack<M: Name + Default>(&self) -> Result<M, DecodeError> {
            if !self.is::<M>() {
                return Err(error(format!("expected a {}, found {:?}", M::full_name(), self.type_url)));
            }
            M::decode(self.value.as_slice())
        }
    }

    impl Fields for Any {
        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            match r.number() {
                1 => r.plain("type_url", &mut self.type_url),
                2 => r.plain("value", &mut self.value),
                _ => r.unknown(),
            }
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            w.implicit(1, &self.type_url);
            w.implicit(2, &self.value);
        }
    }

    crate::wire::message!(Any, "google.protobuf", "Any");
}

#[cfg(feature = "serde")]
pub(super) mod json {
    use std::borrow::Cow;

    #[cfg(feature = "prost")]
    use super::super::registry::{read_payload, write};
    use super::Any;
    use crate::json::{Error, Kinds, Leaf, Node, Reader};

    pub(crate) const TYPE: &str = "@type";

    /// An object's members, other than `@type`.
    pub(crate) type Members<'a> = Vec<&'a (Cow<'a, str>, Node<'a>)>;

    impl Leaf for Any {
        fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error> {
            let Node::Object(members) = node else { return Err(node.mismatch("an object")) };
            *self = Self::default();
            let (types, payload): (Members<'_>, Members<'_>) = members.iter().partition(|(name, _)| name == TYPE);
            match types.as_slice() {
                [] if payload.is_empty() => return Ok(()),
                [] => return Err(Error::new("missing member `@type`")),
                [(_, Node::String(url))] => self.type_url = url.as_ref().to_owned(),
                [(_, other)] => return Err(other.mismatch("a string").in_member(TYPE)),
                _ => return Err(Error::new("the member is given twice").in_member(TYPE)),
            }
            read_payload(self, payload, reader)
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            if self.type_url.is_empty() && self.value.is_empty() {
                return Ok(Node::Object(Vec::new()));
            }
            write(self)
        }

        fn kinds(&self) -> Kinds {
            Kinds::OBJECT
        }
    }

    crate::json::leaf!(Any);

    #[cfg(not(feature = "prost"))]
    fn read_payload(any: &mut Any, members: Members<'_>, _: &mut Reader) -> Result<(), Error> {
        for (name, node) in members {
            any.unknown.members_mut().insert(name.as_ref().to_owned(), node.to_value()?);
        }
        Ok(())
    }

    #[cfg(not(feature = "prost"))]
    fn write(any: &Any) -> Result<Node<'_>, Error> {
        if !any.value.is_empty() {
            return Err(Error::new("an Any that holds bytes needs the `prost` feature to be written as JSON"));
        }
        let members = any.unknown.members().map(|(name, value)| Ok((name.into(), Node::of_serde(value)?)));
        let url = Ok((TYPE.into(), any.type_url.as_str().into()));
        std::iter::once(url).chain(members).collect::<Result<_, _>>().map(Node::Object)
    }
}
