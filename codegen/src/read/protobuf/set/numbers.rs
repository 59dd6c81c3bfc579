//! The field numbers of the messages in descriptor.proto.

/// Every declaration's own name.
pub const NAME: u32 = 1;
/// The list in a `FileDescriptorSet`.
pub const FILE: u32 = 1;

/// Where a file or a message keeps what both can declare.
pub struct BodyNumbers {
    pub messages: u32,
    pub enums: u32,
    pub extensions: u32,
}

pub mod file {
    pub const PACKAGE: u32 = 2;
    pub const IMPORT: u32 = 3;
    pub const BODY: super::BodyNumbers = super::BodyNumbers { messages: 4, enums: 5, extensions: 7 };
    pub const SERVICE: u32 = 6;
    pub const OPTIONS: u32 = 8;
    pub const SOURCE_INFO: u32 = 9;
    pub const PUBLIC_IMPORT: u32 = 10;
    pub const WEAK_IMPORT: u32 = 11;
    pub const SYNTAX: u32 = 12;
    pub const EDITION: u32 = 14;
    pub const OPTION_IMPORT: u32 = 15;
}

pub mod message {
    pub const FIELD: u32 = 2;
    pub const BODY: super::BodyNumbers = super::BodyNumbers { messages: 3, enums: 4, extensions: 6 };
    pub const EXTENSION_RANGE: u32 = 5;
    pub const OPTIONS: u32 = 7;
    pub const ONEOF: u32 = 8;
    pub const RESERVED_RANGE: u32 = 9;
    pub const RESERVED_NAME: u32 = 10;
    pub const VISIBILITY: u32 = 11;
}

/// In a message, a range ends before `END`. In an enum, it ends with it.
pub mod range {
    pub const START: u32 = 1;
    pub const END: u32 = 2;
    pub const OPTIONS: u32 = 3;
}

pub mod field {
    pub const EXTENDEE: u32 = 2;
    pub const NUMBER: u32 = 3;
    pub const LABEL: u32 = 4;
    pub const TYPE: u32 = 5;
    pub const TYPE_NAME: u32 = 6;
    pub const DEFAULT: u32 = 7;
    pub const OPTIONS: u32 = 8;
    pub const ONEOF: u32 = 9;
    pub const JSON_NAME: u32 = 10;
    pub const PROTO3_OPTIONAL: u32 = 17;
}

/// The values of `FieldDescriptorProto.Type` that are not scalars.
pub mod types {
    pub const GROUP: u64 = 10;
    pub const MESSAGE: u64 = 11;
    pub const ENUM: u64 = 14;
}

pub mod oneof {
    pub const OPTIONS: u32 = 2;
}

pub mod enumeration {
    pub const VALUE: u32 = 2;
    pub const OPTIONS: u32 = 3;
    pub const RESERVED_RANGE: u32 = 4;
    pub const RESERVED_NAME: u32 = 5;
    pub const VISIBILITY: u32 = 6;
}

pub mod value {
    pub const NUMBER: u32 = 2;
    pub const OPTIONS: u32 = 3;
}

pub mod service {
    pub const METHOD: u32 = 2;
    pub const OPTIONS: u32 = 3;
}

pub mod method {
    pub const INPUT: u32 = 2;
    pub const OUTPUT: u32 = 3;
    pub const OPTIONS: u32 = 4;
    pub const CLIENT_STREAMING: u32 = 5;
    pub const SERVER_STREAMING: u32 = 6;
}

pub mod options {
    pub const UNINTERPRETED: u32 = 999;
}

pub mod source_info {
    pub const LOCATION: u32 = 1;
    pub const PATH: u32 = 1;
    pub const LEADING: u32 = 3;
    pub const TRAILING: u32 = 4;
    pub const DETACHED: u32 = 6;
}
