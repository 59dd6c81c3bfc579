//! Support code for the crates that schemaweld generated beside this one.
//!
//! Each of those crates re-exports this one as `runtime`.

mod enums;
mod loose;
mod nullable;
mod retained;
mod unknown;

pub use serde_json::Value;

pub use self::{enums::UnlistedValue, loose::Loose, nullable::Nullable, unknown::Unknown};

#[cfg(feature = "serde")]
pub mod json;

#[cfg(feature = "validate")]
mod validate;
#[cfg(feature = "validate")]
pub use self::validate::{Schema, Schemas, Validate, Violation, Violations};

#[cfg(feature = "prost")]
pub mod wire;

mod clock;

pub mod kubernetes;

pub mod well_known;
