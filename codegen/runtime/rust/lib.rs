//! Support code for the crates that schemaweld generated beside this one.
//!
//! Each of those crates re-exports this one as `runtime`.

mod debug;
mod enums;
mod loose;
mod nullable;
mod placeholder;
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
mod resource;
mod retained;
mod unknown;

pub use serde_json::Value;

// Globs, because the macros are not public in a build script's single module.
pub use self::debug::*;
pub use self::placeholder::*;
#[doc(hidden)]
pub use self::resource::ResourceKind;
pub use self::{enums::UnlistedValue, loose::Loose, nullable::Nullable, unknown::Unknown};

#[cfg(any(feature = "serde", feature = "prost"))]
#[allow(dead_code, reason = "an output with the `prost` feature may have no protobuf")]
mod memory;
#[cfg(any(feature = "serde", feature = "prost"))]
pub use self::memory::with_memory_limit;

#[cfg(feature = "serde")]
pub mod json;

#[cfg(feature = "validate")]
mod validate;
#[cfg(feature = "validate")]
pub use self::validate::{Schema, Schemas, Validate, Violation, Violations};

#[cfg(feature = "validate")]
#[doc(hidden)]
pub mod server;

#[cfg(feature = "prost")]
pub mod wire;

mod raw;
pub use self::raw::{NumberText, RawJson};

mod shared_bytes;
pub use self::shared_bytes::Bytes;

mod clock;

mod date_time;
pub use self::date_time::DateTime;

pub mod kubernetes;

pub mod well_known;
