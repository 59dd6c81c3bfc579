//! Records: JSON objects, tuples and protobuf messages.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{JsonKinds, Kind, Message, Model, ProtoField, Type, is_default};
use crate::source::Origin;

/// A type with fields. Every record has a JSON form; some have a protobuf form too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Shape,
    pub json: JsonRules,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proto: Option<Message>,
    pub fields: Vec<Field>,
    /// The types of the members that no field names. A member goes to the first entry that matches it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rest: Vec<Rest>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub oneofs: Vec<Oneof>,
}

/// How a record's fields sit in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    Object,
    /// An array. The fields are its leading positions, the required ones first. One [`Rest`], with no
    /// pattern, takes the tail. If there is none, the array can have no more items.
    Tuple,
    /// In JSON the message is just the value of its one field, such as a list. That field is never optional, and is not
    /// itself an object.
    Bare,
    /// In JSON the message is the value of whichever field is in use, as `IntOrString` is. [`Record::cases`] says
    /// which.
    Choice,
}

/// How a record reads and writes JSON. Readers resolve their dialect into these facts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JsonRules {
    /// What `null` means in a member whose type does not take it. See [`Model::null_rule`].
    pub null: NullRule,
    /// ProtoJSON's spelling. 64-bit integers are written as strings, numbers may be read from
    /// strings, and floats may be non-finite. A member that is unknown or given twice is refused.
    /// An [implicit](Presence::Implicit) member given at its zero is left out when written.
    ///
    /// Otherwise numbers are numbers, and unknown members and explicit zeros are written back.
    pub canonical: bool,
}

impl JsonRules {
    pub const PLAIN: Self = Self { null: NullRule::Refuse, canonical: false };
    pub const KUBERNETES: Self = Self { null: NullRule::Remember, canonical: false };
    pub const PROTOJSON: Self = Self { null: NullRule::Skip, canonical: true };
}

/// What a member's `null` means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NullRule {
    /// It is the wrong JSON type.
    #[default]
    Refuse,
    /// It reads as unset or empty. It is written back as `null` until the program sets the member. The same goes for a
    /// map's values.
    Remember,
    /// It reads as unset, and is not written back.
    Skip,
    /// It is a value of the member's type.
    Value,
}

/// A field, with its JSON facts and its protobuf facts side by side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    /// Its JSON member name. In a tuple, a name for its position.
    pub name: String,
    /// Other member names that are read as this field.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(rename = "type")]
    pub ty: Type,
    pub presence: Presence,
    #[serde(default, skip_serializing_if = "is_default")]
    pub digits: Digits,
    /// Missing for a field that only JSON has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proto: Option<ProtoField>,
    /// The [`Oneof::name`] that it belongs to. Such a field is optional.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub oneof: Option<String>,
    /// The schema's default. It is offered to the caller, and never written into data. Spelled as the field is in JSON.
    /// A schema may give a default that does not fit the type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
    /// What the field holds in a newly built record, if not its type's own default. Decoding never adds it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub initial: Option<Value>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprecated: bool,
    /// A CRD says that the server stores the members of this object that it does not declare.
    #[serde(skip)]
    pub keeps_unknown_members: bool,
    #[serde(skip)]
    pub doc: String,
    #[serde(skip)]
    pub origin: Origin,
}

/// Whether a field's integers are JSON numbers or strings. ProtoJSON records have their own rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Digits {
    #[default]
    Number,
    /// Written as a number, and read from a string too.
    Either,
    /// Written as a string, and read from a number too.
    Quoted,
}

impl Record {
    /// How one of its fields spells integers, beyond what [`JsonRules::canonical`] says.
    pub fn digits(&self, field: &Field) -> Digits {
        if self.json.canonical { Digits::Number } else { field.digits }
    }
}

/// Whether a field can be unset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// Unset differs from every value. With a [`Type::Nullable`], that makes three states.
    Optional,
    /// JSON must have the member, so the field is not an `Option`. The wire must have it only if
    /// [`ProtoField::required`]. Otherwise a missing value reads as zero, and is not written until it changes.
    Required,
    /// The field is not an `Option`, and its zero or empty value is left out: proto3 scalars, lists and maps.
    Implicit,
}

/// The type of the members that no field names: one entry of `patternProperties`, or `additionalProperties`. In a
/// tuple, the type of the items after the fixed positions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rest {
    /// An ECMA-262 pattern, valid with the `u` flag, searched for in the member's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// The type of each member.
    #[serde(rename = "type")]
    pub ty: Type,
    #[serde(skip)]
    pub doc: String,
}

/// A set of fields of which at most one is set. JSON and TypeScript keep them flat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Oneof {
    pub name: String,
    #[serde(skip)]
    pub doc: String,
}

impl Field {
    /// A JSON-only field with no optional facts.
    pub fn new(name: &str, ty: Type, presence: Presence, origin: Origin) -> Self {
        Self {
            name: name.to_owned(),
            aliases: Vec::new(),
            ty,
            presence,
            digits: Digits::Number,
            proto: None,
            oneof: None,
            default: None,
            initial: None,
            deprecated: false,
            keeps_unknown_members: false,
            doc: String::new(),
            origin,
        }
    }
}

impl Model {
    /// What `null` means in this field of this record.
    pub fn null_rule(&self, record: &Record, field: &Field) -> NullRule {
        if self.json_kinds(&field.ty).has(JsonKinds::NULL) {
            return NullRule::Value;
        }
        let is_list = self.json_kinds(&field.ty) == JsonKinds::ARRAY;
        let is_refused = field.presence == Presence::Required && !is_list && record.json.null != NullRule::Remember;
        if is_refused { NullRule::Refuse } else { record.json.null }
    }
}

impl Model {
    /// Whether decoding some record means matching its members' names against a pattern.
    pub fn has_member_patterns(&self) -> bool {
        let has_pattern = |record: &Record| record.rest.iter().any(|rest| rest.pattern.is_some());
        self.types.values().any(|def| matches!(&def.kind, Kind::Record(record) if has_pattern(record)))
    }
}
