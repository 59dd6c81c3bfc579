//! Times to and from those of `jiff`, which kube-rs and k8s-openapi use.

use ::jiff::Timestamp;

use super::{MicroTime, Time, TimeError};
use crate::clock::OUT_OF_RANGE;

macro_rules! conversions {
    ($($ty:ty),*) => {$(
        impl From<Timestamp> for $ty {
            /// Keeps only the precision that Kubernetes does.
            fn from(time: Timestamp) -> Self {
                let nanos = time.as_nanosecond();
                Self::truncated(nanos.div_euclid(1_000_000_000) as i64, nanos.rem_euclid(1_000_000_000) as i32)
            }
        }

        impl TryFrom<&$ty> for Timestamp {
            type Error = TimeError;

            fn try_from(time: &$ty) -> Result<Self, TimeError> {
                let (seconds, nanos) = time.to_unix().ok_or(super::time::ZERO)?;
                Self::new(seconds, nanos).map_err(|_| OUT_OF_RANGE)
            }
        }
    )*};
}

conversions!(Time, MicroTime);
