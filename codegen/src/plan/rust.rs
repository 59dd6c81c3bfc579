//! What has been decided for Rust: names, boxes, and the types that stand for the model's.

use std::collections::HashMap;

use super::{ByType, Planned, position};
use crate::model::{EnumValue, Field, Kind, Oneof, Rest, Scalar, Variant};

#[derive(Debug, Default)]
pub struct RustTable {
    pub types: ByType<RustType>,
    /// The methods of each service, by its full name. They are in snake case, with no `r#`.
    pub methods: HashMap<String, Vec<String>>,
}

/// One type's row. Each list has the order of the model's.
#[derive(Clone, Debug, Default)]
pub struct RustType {
    /// The path of an existing type to re-export in place of a generated one.
    pub mapped: Option<String>,
    /// That type is one of prost's. Otherwise it has serde's traits, and no protobuf form.
    pub is_prost: bool,
    /// The expression that a required field of that type starts with. Already checked to parse.
    pub placeholder: Option<String>,
    /// Paths of further derive macros. Already checked to parse.
    pub derives: Vec<String>,
    /// Which of the [`Traits`] it derives, whether or not `derives` lists them.
    pub traits: Traits,
    /// Further attributes, each with its `#[...]`. Already checked to parse.
    pub attributes: Vec<String>,
    /// A record's fields, an enum's values, or a union's variants.
    pub members: Vec<RustMember>,
    /// The fields that hold each of a record's [`Rest`]s.
    pub rests: Vec<String>,
    /// The fields that hold a record's oneofs.
    pub oneofs: Vec<String>,
}

bitflags::bitflags! {
    /// The traits that a type can derive only if the types that it holds have them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u8 {
        const Copy = 1;
        const Eq = 2;
        const PartialOrd = 4;
        const Ord = 8;
        const Hash = 16;
        const JsonSchema = 32;
    }
}

impl Traits {
    /// The trait that a derive's path names, if it is one of these.
    pub fn of_path(path: &str) -> Self {
        let path = path.trim_start_matches("::");
        let is_known = ["std", "core", "schemars", path].contains(&path.split("::").next().unwrap_or(path));
        path.rsplit("::").next().and_then(Self::from_name).filter(|_| is_known).unwrap_or_default()
    }

    pub fn names(self) -> Vec<&'static str> {
        self.iter_names().map(|(name, _)| name).collect()
    }
}

/// A field or a variant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RustMember {
    /// It has no `r#`. A field in a oneof is named as a variant. No value of an enum is `Unrecognized`.
    pub name: String,
    /// The named type inside any `Nullable` or `Loose` is in a `Box`.
    pub boxed: bool,
}

impl Planned<'_> {
    /// What it derives, unless Rust has it only as another name for some type.
    pub fn declared_traits(self) -> Option<Traits> {
        let is_declared = match self.kind {
            Kind::Builtin(_) => false,
            Kind::Alias(alias) => alias.recursive,
            _ => true,
        };
        (is_declared && self.rust.mapped.is_none()).then_some(self.rust.traits)
    }
}

/// Each takes a member of this very type.
impl<'a> Planned<'a> {
    pub fn rust_field(self, field: &Field) -> &'a RustMember {
        &self.rust.members[position(self.record().map(|record| &record.fields), field)]
    }

    pub fn rust_rest(self, rest: &Rest) -> &'a str {
        &self.rust.rests[position(self.record().map(|record| &record.rest), rest)]
    }

    pub fn rust_oneof(self, oneof: &Oneof) -> &'a str {
        &self.rust.oneofs[position(self.record().map(|record| &record.oneofs), oneof)]
    }

    pub fn rust_value(self, value: &EnumValue) -> &'a str {
        let values = if let Kind::Enum(listed) = self.kind { Some(&listed.values) } else { None };
        &self.rust.members[position(values, value)].name
    }

    pub fn rust_variant(self, variant: &Variant) -> &'a RustMember {
        let variants = if let Kind::Union(union) = self.kind { Some(&union.variants) } else { None };
        &self.rust.members[position(variants, variant)]
    }
}

/// The Rust type of a scalar.
pub fn scalar_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::String => "String",
        Scalar::Bytes => "Vec<u8>",
        Scalar::Int32 | Scalar::Sint32 | Scalar::Sfixed32 => "i32",
        Scalar::Uint32 | Scalar::Fixed32 => "u32",
        Scalar::Integer | Scalar::Int64 | Scalar::Sint64 | Scalar::Sfixed64 => "i64",
        Scalar::Uint64 | Scalar::Fixed64 => "u64",
        Scalar::Float => "f32",
        Scalar::Double => "f64",
        Scalar::RawJson => "rt::RawJson",
        Scalar::DateTime => "rt::DateTime",
        Scalar::NumberText => "rt::NumberText",
    }
}
