//! `bytes::Bytes`, which the config can choose for `bytes` fields.

pub use bytes::Bytes;

#[cfg(feature = "serde")]
mod json {
    use super::Bytes;
    use crate::json::{Error, Json, Kinds, Leaf, Node, Place, Reader, View};

    impl Json for Bytes {
        fn blank() -> Self {
            Self::new()
        }

        fn view(&self) -> View<'_> {
            View::Bytes(self)
        }

        fn place(&mut self) -> Place<'_> {
            Place::Leaf(self)
        }
    }

    impl Leaf for Bytes {
        fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error> {
            let mut bytes = Vec::<u8>::new();
            reader.read_node(&mut bytes, node, true).map(|()| *self = bytes.into())
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            Node::of(self, true)
        }

        fn kinds(&self) -> Kinds {
            Kinds::STRING
        }

        fn is_zero(&self) -> bool {
            self.is_empty()
        }
    }
}

#[cfg(feature = "prost")]
mod wire {
    use super::Bytes;
    use crate::wire::{Reader, Result, Value, Writer};

    impl Value for Bytes {
        const PACKABLE: bool = false;

        fn is_zero(&self) -> bool {
            self.is_empty()
        }

        fn read(&mut self, r: &mut Reader<'_>) -> Result {
            let mut bytes = Vec::<u8>::new();
            bytes.read(r).map(|()| *self = bytes.into())
        }

        fn write(&self, number: u32, w: &mut Writer<'_>) {
            w.delimited(number, self);
        }
    }
}
