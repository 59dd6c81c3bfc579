//! `FieldMask`.

use crate::Unknown;

/// A set of field paths. Its JSON is one string, with the paths in camel case and joined by commas.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldMask {
    /// Paths such as `user.display_name`.
    pub paths: Vec<String>,
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

impl<P: Into<String>> FromIterator<P> for FieldMask {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), unknown: Unknown::default() }
    }
}

#[cfg(feature = "prost")]
mod wire {
    use super::FieldMask;
    use crate::wire::{Fields, Reader, Writer};

    impl Fields for FieldMask {
        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            if r.number() == 1 { r.repeated("paths", &mut self.paths) } else { r.unknown() }
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            w.repeated(1, &self.paths);
        }
    }

    crate::wire::message!(FieldMask, "google.protobuf", "FieldMask");
}

#[cfg(feature = "serde")]
mod json {
    use super::FieldMask;
    use crate::json::{Error, Kinds, Leaf, Node, Reader};

    impl Leaf for FieldMask {
        fn read(&mut self, node: &Node<'_>, _: &mut Reader) -> Result<(), Error> {
            let Node::String(text) = node else { return Err(node.mismatch("a string")) };
            if text.contains('_') {
                return Err(Error::new(format_args!("expected field paths in camel case, found {text:?}")));
            }
            *self = text.split(',').filter(|path| !path.is_empty()).map(to_snake).collect();
            Ok(())
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            let spell = |path: &String| {
                let camel = to_camel(path);
                if path.is_empty() || path.contains(',') || to_snake(&camel) != *path {
                    return Err(Error::new(format_args!("the field path {path:?} has no JSON spelling")));
                }
                Ok(camel)
            };
            Ok(self.paths.iter().map(spell).collect::<Result<Vec<_>, _>>()?.join(",").into())
        }

        fn kinds(&self) -> Kinds {
            Kinds::STRING
        }
    }

    crate::json::leaf!(FieldMask);

    fn to_camel(path: &str) -> String {
        let mut words = path.split('_');
        let mut camel = words.next().unwrap_or_default().to_owned();
        for mut chars in words.map(str::chars) {
            camel.extend(chars.next().map(|first| first.to_ascii_uppercase()));
            camel.extend(chars);
        }
        camel
    }

    fn to_snake(path: &str) -> String {
        let mut snake = String::with_capacity(path.len());
        for char in path.chars() {
            if char.is_ascii_uppercase() {
                snake.push('_');
            }
            snake.push(char.to_ascii_lowercase());
        }
        snake
    }
}
