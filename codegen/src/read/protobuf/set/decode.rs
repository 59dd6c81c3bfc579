//! Turns a `FileDescriptorProto` into a tree. It refuses what no .proto file could have declared.

use std::collections::HashMap;

use super::{defaults, numbers::*, record::DescriptorFields};
use crate::{
    read::protobuf::{names, tree::*},
    source::MAX_DEPTH,
};

/// One file of a set.
pub struct SetFile {
    pub name: String,
    pub tree: File,
    /// Its descriptor without comments and positions, by which two copies are compared.
    pub code: Vec<u8>,
}

type Decoded<T> = Result<T, String>;

pub fn file(bytes: &[u8]) -> Decoded<SetFile> {
    let record = DescriptorFields::new(bytes)?;
    let name = record.text(NAME).unwrap_or_default();
    let mut code = Vec::new();
    let without_comments = record.0.iter().filter(|(number, _)| *number != file::SOURCE_INFO);
    without_comments.for_each(|(number, value)| value.write(*number, &mut code));
    match Decoder::default().file(&record) {
        Ok(_) if name.is_empty() => Err("one of its files has no name".to_owned()),
        Ok(tree) => Ok(SetFile { name, tree, code }),
        Err(why) => Err(format!("in {name:?}, {why}")),
    }
}

#[derive(Default)]
struct Decoder {
    /// By the path of each declaration: pairs of a field number and an index.
    comments: HashMap<Vec<i32>, Comments>,
    /// The path of the declaration that is being decoded.
    path: Vec<i32>,
}

impl Decoder {
    fn file(mut self, record: &DescriptorFields<'_>) -> Decoded<File> {
        let header = self.read_comments(record)?;
        let package = record.text(file::PACKAGE).unwrap_or_default();
        if !package.is_empty() && !package.split('.').all(names::is_identifier) {
            return Err(format!("{package:?} is not a package name"));
        }
        Ok(File {
            head: DeclHead { options: options(record, file::OPTIONS)?, ..DeclHead::named(name(package)) },
            edition: edition(record)?,
            header,
            has_written_options: false,
            imports: imports(record)?,
            body: self.body(record, &file::BODY)?,
            services: self.list(record, file::SERVICE, Self::service)?,
        })
    }

    /// Notes each declaration's comments, and gives those before the file's own statements.
    fn read_comments(&mut self, record: &DescriptorFields<'_>) -> Decoded<Vec<String>> {
        let mut header = Vec::new();
        for info in record.delimited(file::SOURCE_INFO) {
            for location in DescriptorFields::new(info)?.delimited(source_info::LOCATION) {
                let location = DescriptorFields::new(location)?;
                let path: Vec<i32> = location.integers(source_info::PATH).collect();
                let [leading, trailing] = [source_info::LEADING, source_info::TRAILING].map(|it| location.text(it));
                if path.len() == 1 {
                    header.extend(location.texts(source_info::DETACHED).chain(leading));
                } else if leading.is_some() || trailing.is_some() {
                    let (leading, trailing) = (leading.unwrap_or_default(), trailing.unwrap_or_default());
                    self.comments.insert(path, Comments { leading, trailing });
                }
            }
        }
        Ok(header)
    }

    fn list<T>(
        &mut self,
        record: &DescriptorFields<'_>,
        number: u32,
        decode: impl Fn(&mut Self, &DescriptorFields<'_>) -> Decoded<T>,
    ) -> Decoded<Vec<T>> {
        let each = record.delimited(number).zip(0..).map(|(bytes, index)| {
            self.path.extend([number as i32, index]);
            let decoded = decode(self, &DescriptorFields::new(bytes)?);
            self.path.truncate(self.path.len() - 2);
            decoded
        });
        each.collect()
    }

    fn head(&mut self, record: &DescriptorFields<'_>, options_number: u32) -> Decoded<DeclHead> {
        let text = record.text(NAME).unwrap_or_default();
        if !names::is_identifier(&text) {
            return Err(format!("{text:?} is not an identifier"));
        }
        let comments = self.comments.remove(&self.path).unwrap_or_default();
        Ok(DeclHead { options: options(record, options_number)?, comments, ..DeclHead::named(name(text)) })
    }

    fn body(&mut self, record: &DescriptorFields<'_>, numbers: &BodyNumbers) -> Decoded<Declarations> {
        let extensions = self.list(record, numbers.extensions, Self::field)?;
        if let Some(field) = extensions.iter().find(|field| field.extendee.is_none() || field.oneof.is_some()) {
            return Err(format!("`{}` is not a well-formed extension", field.head.name.text));
        }
        let messages = self.list(record, numbers.messages, Self::message)?;
        Ok(Declarations { messages, enums: self.list(record, numbers.enums, Self::enumeration)?, extensions })
    }

    fn message(&mut self, record: &DescriptorFields<'_>) -> Decoded<Message> {
        if self.path.len() / 2 > MAX_DEPTH {
            return Err(format!("a message is nested deeper than the limit of {MAX_DEPTH}"));
        }
        let oneofs = self.list(record, message::ONEOF, |decoder, oneof| decoder.head(oneof, oneof::OPTIONS))?;
        let fields = self.list(record, message::FIELD, Self::field)?;
        let is_misplaced = |field: &&Field| match field.oneof {
            _ if field.extendee.is_some() => true,
            Some(index) => index >= oneofs.len() || field.label != Label::Optional,
            None => field.proto3_optional,
        };
        if let Some(field) = fields.iter().find(is_misplaced) {
            return Err(format!("`{}` is not a well-formed field", field.head.name.text));
        }
        let extension_range = |_: &mut Self, record: &DescriptorFields<'_>| {
            let head = DeclHead { options: options(record, range::OPTIONS)?, ..DeclHead::default() };
            Ok(ExtensionRange { head, range: number_range(record, 1) })
        };
        Ok(Message {
            head: self.head(record, message::OPTIONS)?,
            visibility: visibility(record.integer(message::VISIBILITY)),
            body: self.body(record, &message::BODY)?,
            extension_ranges: self.list(record, message::EXTENSION_RANGE, extension_range)?,
            reserved: Reserved {
                ranges: self.list(record, message::RESERVED_RANGE, |_, record| Ok(number_range(record, 1)))?,
                names: record.texts(message::RESERVED_NAME).map(name).collect(),
            },
            fields,
            oneofs,
        })
    }

    fn field(&mut self, record: &DescriptorFields<'_>) -> Decoded<Field> {
        let head = self.head(record, field::OPTIONS)?;
        let refuse = |what: &str| format!("`{}` has no valid {what}", head.name.text);
        let code = record.integer(field::TYPE).map(|code| code as u64);
        let ty = match (SCALARS.iter().find(|(.., each)| Some(*each) == code), record.text(field::TYPE_NAME)) {
            (Some((_, scalar, _)), _) => FieldType::Scalar(*scalar),
            (None, Some(text)) if code == Some(types::GROUP) => FieldType::Group(name(text)),
            (None, Some(text)) => FieldType::Named(name(text)),
            (None, None) => return Err(refuse("type")),
        };
        let default = record.delimited(field::DEFAULT).last().map(|text| defaults::read(text, &ty));
        let label =
            [Label::Required, Label::Repeated].into_iter().find(|it| record.integer(field::LABEL) == Some(*it as i32));
        Ok(Field {
            default: default.map(|read| read.ok_or_else(|| refuse("default"))).transpose()?,
            label: label.unwrap_or(Label::Optional),
            number: record.integer(field::NUMBER).unwrap_or(0).into(),
            number_at: 0,
            extendee: record.text(field::EXTENDEE).map(name),
            oneof: record.integer(field::ONEOF).map(|index| index as usize),
            proto3_optional: record.is_true(field::PROTO3_OPTIONAL),
            json_name: record.text(field::JSON_NAME),
            head,
            ty,
        })
    }

    fn enumeration(&mut self, record: &DescriptorFields<'_>) -> Decoded<Enum> {
        let value = |decoder: &mut Self, record: &DescriptorFields<'_>| {
            let number = record.integer(value::NUMBER).unwrap_or(0);
            Ok(EnumValue { head: decoder.head(record, value::OPTIONS)?, number })
        };
        Ok(Enum {
            head: self.head(record, enumeration::OPTIONS)?,
            visibility: visibility(record.integer(enumeration::VISIBILITY)),
            values: self.list(record, enumeration::VALUE, value)?,
            reserved: Reserved {
                ranges: self.list(record, enumeration::RESERVED_RANGE, |_, record| Ok(number_range(record, 0)))?,
                names: record.texts(enumeration::RESERVED_NAME).map(name).collect(),
            },
        })
    }

    fn service(&mut self, record: &DescriptorFields<'_>) -> Decoded<Service> {
        let method = |decoder: &mut Self, record: &DescriptorFields<'_>| {
            Ok(Method {
                head: decoder.head(record, method::OPTIONS)?,
                input: name(record.text(method::INPUT).unwrap_or_default()),
                output: name(record.text(method::OUTPUT).unwrap_or_default()),
                client_streaming: record.is_true(method::CLIENT_STREAMING),
                server_streaming: record.is_true(method::SERVER_STREAMING),
            })
        };
        Ok(Service { head: self.head(record, service::OPTIONS)?, methods: self.list(record, service::METHOD, method)? })
    }
}

fn name(text: String) -> Name {
    Name { text, at: 0 }
}

fn edition(record: &DescriptorFields<'_>) -> Decoded<Edition> {
    match (record.text(file::SYNTAX).unwrap_or_default().as_str(), record.integer(file::EDITION)) {
        ("" | "proto2", _) => Ok(Edition::Proto2),
        ("proto3", _) => Ok(Edition::Proto3),
        ("editions", Some(number)) if number == Edition::Year2023 as i32 => Ok(Edition::Year2023),
        ("editions", Some(number)) if number == Edition::Year2024 as i32 => Ok(Edition::Year2024),
        ("editions", Some(number)) if number == Edition::Unstable as i32 => Ok(Edition::Unstable),
        _ => Err("the edition is none of proto2, proto3, 2023 and 2024".to_owned()),
    }
}

fn imports(record: &DescriptorFields<'_>) -> Decoded<Vec<Import>> {
    let listed = |number, kind| record.texts(number).map(move |text| Import { path: name(text), kind });
    let mut imports: Vec<Import> = listed(file::IMPORT, ImportKind::Plain).collect();
    for (number, kind) in [(file::WEAK_IMPORT, ImportKind::Weak), (file::PUBLIC_IMPORT, ImportKind::Public)] {
        for index in record.integers(number) {
            imports.get_mut(index as usize).ok_or("a public or weak import is not among the imports")?.kind = kind;
        }
    }
    imports.extend(listed(file::OPTION_IMPORT, ImportKind::Option));
    Ok(imports)
}

fn options(record: &DescriptorFields<'_>, number: u32) -> Decoded<Options> {
    let parts: Vec<&[u8]> = record.delimited(number).collect();
    let encoded = parts.concat();
    if DescriptorFields::new(&encoded)?.delimited(options::UNINTERPRETED).next().is_some() {
        return Err("the options are not compiled".to_owned());
    }
    Ok(Options { written: Vec::new(), encoded: (!parts.is_empty()).then_some(encoded) })
}

/// A range. Its `end` is its last number plus the given offset: 1 in a message and 0 in an enum.
fn number_range(record: &DescriptorFields<'_>, past: i64) -> Range {
    let [first, end] = [range::START, range::END].map(|number| i64::from(record.integer(number).unwrap_or(0)));
    Range { first, last: end - past, at: 0 }
}

fn visibility(number: Option<i32>) -> Option<Visibility> {
    [Visibility::Local, Visibility::Export].into_iter().find(|each| Some(*each as i32) == number)
}
