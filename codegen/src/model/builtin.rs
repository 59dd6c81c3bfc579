//! Types whose codecs are written by hand in the support code.

use serde::{Deserialize, Serialize};

use super::Scalar;

/// A type that the support code implements, in both formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Builtin {
    // Kubernetes.
    IntOrString,
    Quantity,
    Time,
    MicroTime,
    /// `meta.v1.Duration`: Go's spelling in JSON, nanoseconds on the wire.
    GoDuration,
    RawExtension,
    FieldsV1,
    // Protobuf's well-known types.
    Any,
    Timestamp,
    Duration,
    FieldMask,
    Struct,
    Value,
    ListValue,
    /// An enum on the wire, where every other builtin is a message.
    NullValue,
    Empty,
    /// `Int32Value` and its like.
    Wrapper(Scalar),
}

impl Builtin {
    /// Whether a schema whose keywords describe this builtin may really mean `other`. A CRD writes a `Quantity` as an
    /// int-or-string, for example.
    pub fn may_stand_for(self, other: Self) -> bool {
        use Builtin::{IntOrString, MicroTime, Quantity, Time, Timestamp};
        self == other || matches!((self, other), (IntOrString, Quantity) | (Time, MicroTime | Timestamp))
    }

    /// Whether it is a message on the wire.
    pub fn is_message(self) -> bool {
        self != Self::NullValue
    }

    /// Whether it is one of Kubernetes' types, and not one of protobuf's well-known ones.
    pub fn is_kubernetes(self) -> bool {
        use Builtin::{FieldsV1, GoDuration, IntOrString, MicroTime, Quantity, RawExtension, Time};
        matches!(self, IntOrString | Quantity | Time | MicroTime | GoDuration | RawExtension | FieldsV1)
    }
}
