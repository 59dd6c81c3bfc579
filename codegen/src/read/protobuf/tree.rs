//! The declarations of one file, before any name is resolved.
//!
//! A text and a descriptor both become this tree. As in a descriptor, a map field has an entry
//! message, a group has a message, and a proto3 `optional` field has a oneof of its own.
//! Positions are byte offsets into the text, and zero for a descriptor.

use crate::model::Scalar;

/// The largest field number.
pub const MAX_NUMBER: i64 = (1 << 29) - 1;

/// Each scalar's keyword, and its number in `FieldDescriptorProto.Type`.
pub const SCALARS: [(&str, Scalar, u64); 15] = [
    ("double", Scalar::Double, 1),
    ("float", Scalar::Float, 2),
    ("int64", Scalar::Int64, 3),
    ("uint64", Scalar::Uint64, 4),
    ("int32", Scalar::Int32, 5),
    ("fixed64", Scalar::Fixed64, 6),
    ("fixed32", Scalar::Fixed32, 7),
    ("bool", Scalar::Bool, 8),
    ("string", Scalar::String, 9),
    ("bytes", Scalar::Bytes, 12),
    ("uint32", Scalar::Uint32, 13),
    ("sfixed32", Scalar::Sfixed32, 15),
    ("sfixed64", Scalar::Sfixed64, 16),
    ("sint32", Scalar::Sint32, 17),
    ("sint64", Scalar::Sint64, 18),
];

/// The scalar that a keyword names.
pub fn scalar(keyword: &str) -> Option<Scalar> {
    SCALARS.iter().find(|(each, ..)| *each == keyword).map(|(_, scalar, _)| *scalar)
}

/// A version of the language, with its number in `google.protobuf.Edition`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    #[default]
    Proto2 = 998,
    Proto3 = 999,
    Year2023 = 1000,
    Year2024 = 1001,
    /// Where protoc tries out what a later edition may have.
    Unstable = 9999,
}

impl Edition {
    /// Whether the file starts with `edition`, and so may set features.
    pub fn has_features(self) -> bool {
        self >= Self::Year2023
    }
}

/// A name, perhaps dotted, and where it is written.
#[derive(Clone, Debug, Default)]
pub struct Name {
    pub text: String,
    pub at: usize,
}

/// What every declaration has.
#[derive(Clone, Debug, Default)]
pub struct DeclHead {
    /// For a file, its package. An extension range has none.
    pub name: Name,
    /// Where the declaration starts.
    pub at: usize,
    pub options: Options,
    pub comments: Comments,
}

/// The comments that belong to a declaration, without their `//` or `/*`.
#[derive(Clone, Debug, Default)]
pub struct Comments {
    pub leading: String,
    pub trailing: String,
}

#[derive(Clone, Debug, Default)]
pub struct File {
    pub head: DeclHead,
    pub edition: Edition,
    /// The comments before its `syntax`, `package` and `option` statements.
    pub header: Vec<String>,
    /// It has options to interpret, anywhere in it. Only then must its option imports be found.
    pub has_written_options: bool,
    pub imports: Vec<Import>,
    pub body: Declarations,
    pub services: Vec<Service>,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub path: Name,
    pub kind: ImportKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportKind {
    Plain,
    Public,
    Weak,
    /// Gives access to the file's custom options, and to none of its types.
    Option,
}

/// What both a file and a message can declare.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub messages: Vec<Message>,
    pub enums: Vec<Enum>,
    pub extensions: Vec<Field>,
}

/// The `local` or `export` before a type, with its number in `google.protobuf.SymbolVisibility`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Local = 1,
    Export = 2,
}

#[derive(Clone, Debug, Default)]
pub struct Message {
    pub head: DeclHead,
    pub visibility: Option<Visibility>,
    pub fields: Vec<Field>,
    pub oneofs: Vec<DeclHead>,
    pub body: Declarations,
    pub extension_ranges: Vec<ExtensionRange>,
    pub reserved: Reserved,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub head: DeclHead,
    pub label: Label,
    pub ty: FieldType,
    pub number: i64,
    pub number_at: usize,
    /// The message that an extension extends.
    pub extendee: Option<Name>,
    /// An index into its message's oneofs.
    pub oneof: Option<usize>,
    /// It is declared `optional` in proto3.
    pub proto3_optional: bool,
    pub json_name: Option<String>,
    pub default: Option<Constant>,
}

/// With its number in `FieldDescriptorProto.Label`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Optional = 1,
    Required = 2,
    Repeated = 3,
}

#[derive(Clone, Debug)]
pub enum FieldType {
    Scalar(Scalar),
    /// A message or an enum.
    Named(Name),
    Group(Name),
}

/// A value that is not a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Bool(bool),
    Integer(i128),
    Float(f64),
    /// A `string` or `bytes`.
    Bytes(Vec<u8>),
    /// The name of an enum's value.
    Word(String),
}

/// Numbers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Range {
    pub first: i64,
    pub last: i64,
    pub at: usize,
}

#[derive(Clone, Debug, Default)]
pub struct ExtensionRange {
    pub head: DeclHead,
    pub range: Range,
}

#[derive(Clone, Debug, Default)]
pub struct Reserved {
    pub ranges: Vec<Range>,
    pub names: Vec<Name>,
}

#[derive(Clone, Debug, Default)]
pub struct Enum {
    pub head: DeclHead,
    pub visibility: Option<Visibility>,
    pub values: Vec<EnumValue>,
    pub reserved: Reserved,
}

#[derive(Clone, Debug, Default)]
pub struct EnumValue {
    pub head: DeclHead,
    pub number: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Service {
    pub head: DeclHead,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, Default)]
pub struct Method {
    pub head: DeclHead,
    pub input: Name,
    pub output: Name,
    pub client_streaming: bool,
    pub server_streaming: bool,
}

/// A declaration's options.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// As a text has them.
    pub written: Vec<Setting>,
    /// As a descriptor has them: an encoded `FieldOptions` or the like.
    pub encoded: Option<Vec<u8>>,
}

/// `name.(extension).name = value`.
#[derive(Clone, Debug)]
pub struct Setting {
    /// Never empty.
    pub path: Vec<Key>,
    pub value: Literal,
}

/// One step of an option's name, or a field's name in a message literal.
#[derive(Clone, Debug)]
pub struct Key {
    pub name: Name,
    /// It is in parentheses or brackets, so it names an extension, or the type in an `Any`.
    pub enclosed: bool,
}

/// A value as it is written. What it means depends on the field that it is given to.
#[derive(Clone, Debug)]
pub struct Literal {
    pub kind: LiteralKind,
    /// A minus sign comes first.
    pub negative: bool,
    pub at: usize,
}

#[derive(Clone, Debug)]
pub enum LiteralKind {
    Word(String),
    /// Its digits, with any `0x` or leading zero.
    Integer(String),
    Float(f64),
    Bytes(Vec<u8>),
    Message(Vec<LiteralField>),
    List(Vec<Literal>),
}

/// One field of a message literal.
#[derive(Clone, Debug)]
pub struct LiteralField {
    pub key: Key,
    pub has_colon: bool,
    pub value: Literal,
}

impl Field {
    /// A field with no optional parts.
    pub fn new(name: Name, label: Label, ty: FieldType, number: i64) -> Self {
        Self {
            number_at: name.at,
            head: DeclHead::named(name),
            label,
            ty,
            number,
            extendee: None,
            oneof: None,
            proto3_optional: false,
            json_name: None,
            default: None,
        }
    }
}

impl DeclHead {
    pub fn named(name: Name) -> Self {
        Self { at: name.at, name, ..Self::default() }
    }
}

impl Range {
    pub fn contains(&self, number: i64) -> bool {
        (self.first..=self.last).contains(&number)
    }
}

impl Options {
    /// The written setting of one of the standard options.
    pub fn standard(&self, name: &str) -> Option<&Setting> {
        self.written.iter().find(|setting| setting.starts_with(name))
    }
}

impl Setting {
    /// Whether it sets this standard option, or a part of it.
    pub fn starts_with(&self, name: &str) -> bool {
        !self.path[0].enclosed && self.path[0].name.text == name
    }

    pub fn is_true(&self) -> bool {
        matches!(&self.value.kind, LiteralKind::Word(word) if word == "true")
    }
}
