//! `IntOrString`.

use std::fmt;

use crate::Unknown;

const INT: i64 = 0;
const STRING: i64 = 1;

/// An integer or a string, such as a port's number or its name.
///
/// The integer has 32 bits, but for one that was read from a custom resource, which may have 64.
/// Protobuf gets such a one as a string, so that an API server refuses it and does not cut it short.
///
/// Match on its [`value`](Self::value). It is not an enum itself because it also keeps which parts
/// protobuf carried, and any unknown fields.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntOrString {
    kind: i64,
    int: i64,
    string: String,
    pub(crate) unknown: Unknown,
}

/// What an [`IntOrString`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IntOrStr<'a> {
    /// An integer, such as `8080`.
    Int(i64),
    /// A string, such as `"http"` or `"25%"`.
    Str(&'a str),
}

impl IntOrString {
    /// What it holds, to match on.
    pub fn value(&self) -> IntOrStr<'_> {
        self.as_str().map_or(IntOrStr::Int(self.int), IntOrStr::Str)
    }

    /// The integer, if it is one and fits.
    pub fn as_int(&self) -> Option<i32> {
        self.int.try_into().ok().filter(|_| self.kind == INT)
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        (self.kind == STRING).then_some(&self.string)
    }
}

impl From<i32> for IntOrString {
    fn from(int: i32) -> Self {
        Self { kind: INT, int: int.into(), ..Self::default() }
    }
}

impl From<String> for IntOrString {
    fn from(string: String) -> Self {
        Self { kind: STRING, string, ..Self::default() }
    }
}

impl From<&str> for IntOrString {
    fn from(string: &str) -> Self {
        string.to_owned().into()
    }
}

impl fmt::Debug for IntOrString {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.value(), formatter)
    }
}

impl fmt::Display for IntOrString {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind == STRING { formatter.pad(&self.string) } else { fmt::Display::fmt(&self.int, formatter) }
    }
}

#[cfg(feature = "prost")]
mod wire {
    use super::{INT, IntOrString, STRING};
    use crate::wire::{Fields, Reader, Writer, error};

    impl Fields for IntOrString {
        fn expected(&self) -> &'static [u32] {
            &[1, 2, 3]
        }

        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            match r.number() {
                1 => r.plain("type", &mut self.kind),
                2 => r.single::<i32>("intVal").map(|int| self.int = int.map_or(self.int, i64::from)),
                3 => r.plain("strVal", &mut self.string),
                _ => r.unknown(),
            }?;
            // Only now is it known which part is in use, since they may come in any order.
            if r.is_at_end() {
                match self.kind {
                    INT => self.string.clear(),
                    STRING => self.int = 0,
                    other => return Err(error(format!("an IntOrString has the unknown type {other}"))),
                }
            }
            Ok(())
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            let Ok(int) = i32::try_from(self.int) else { return Self::from(self.int.to_string()).write_fields(w) };
            w.plain(1, &self.kind);
            w.plain(2, &int);
            w.plain(3, &self.string);
        }
    }

    crate::wire::message!(IntOrString, "k8s.io.apimachinery.pkg.util.intstr", "IntOrString");
}

#[cfg(feature = "serde")]
mod json {
    use super::IntOrString;
    use crate::json::{Error, Kinds, Leaf, Node, Reader};

    impl Leaf for IntOrString {
        fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error> {
            *self = Self::default();
            match node {
                Node::String(text) => *self = text.as_ref().into(),
                Node::Int(_) | Node::Uint(_) | Node::Float(_) if reader.in_custom_resource => {
                    reader.read_node(&mut self.int, node, false)?;
                }
                Node::Int(_) | Node::Uint(_) | Node::Float(_) => {
                    let mut int = 0_i32;
                    reader.read_node(&mut int, node, false).map(|()| self.int = int.into())?;
                }
                other => return Err(other.mismatch("an integer or a string")),
            }
            Ok(())
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            Ok(self.as_str().map_or(Node::Int(self.int), Node::from))
        }

        fn kinds(&self) -> Kinds {
            Kinds::STRING.or(Kinds::NUMBER)
        }
    }

    crate::json::leaf!(IntOrString);
}
