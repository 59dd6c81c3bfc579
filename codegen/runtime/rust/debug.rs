//! `Debug` for records. It is the derived one, but leaves out an `unknown` that is empty.

use std::fmt::{self, Debug, Formatter};

use crate::Unknown;

#[doc(hidden)]
pub fn debug_record(
    out: &mut Formatter<'_>,
    name: &str,
    fields: &[(&str, &dyn Debug)],
    unknown: &Unknown,
) -> fmt::Result {
    let mut record = out.debug_struct(name);
    for (name, value) in fields {
        record.field(name.trim_start_matches("r#"), value);
    }
    if !unknown.is_empty() {
        record.field("unknown", unknown);
    }
    record.finish()
}

#[doc(hidden)]
#[macro_export]
macro_rules! __debug {
    ($ty:ident $(, $field:ident)*) => {
        impl ::std::fmt::Debug for $ty {
            fn fmt(&self, out: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::debug_record(out, stringify!($ty), &[$((stringify!($field), &self.$field)),*], &self.unknown)
            }
        }
    };
}
#[doc(hidden)]
pub use __debug as debug;
