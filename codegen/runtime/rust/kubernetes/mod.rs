//! The types that Kubernetes spells one way in JSON and another in protobuf.

pub(crate) mod amount;
mod duration;
#[cfg(feature = "prost")]
mod envelope;
mod int_or_string;
#[cfg(feature = "jiff")]
mod jiff;
mod quantity;
mod raw;
mod time;

#[cfg(feature = "prost")]
pub use self::envelope::{
    Enveloped, TypeField, TypeFields, TypeFieldsMut, TypeMeta, envelope_type, from_envelope, to_envelope,
};
pub use self::{
    amount::{Amount, QuantityError},
    duration::Duration,
    int_or_string::{IntOrStr, IntOrString},
    quantity::Quantity,
    raw::{FieldsV1, RawExtension},
    time::{MicroTime, Time},
};
pub use crate::clock::TimeError;
