//! The file from `build_script`. Its types are this crate's own, so the crate may give them any trait.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use prost::Message;

mod schemas {
    include!("../../../../target/cases/release/schemas.rs");
}

use schemas::{
    acme::{depot::Parcel, jobs::v1::Job},
    example::kitchen::v1::Oven,
    runtime::{Validate, json},
    shop::shop::{Billing, Choice, Pair, Purchase, Size, Speed, Tree},
    wire::modern::{CollectionsChoice, Colour},
};

macro_rules! own_order {
    ($($ty:ident)*) => {$(
        impl Ord for $ty {
            fn cmp(&self, other: &Self) -> Ordering {
                format!("{self:?}").cmp(&format!("{other:?}"))
            }
        }

        impl PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }
    )*};
}

macro_rules! own_traits {
    ($($ty:ident)*) => {$(
        own_order!($ty);

        impl Eq for $ty {}

        impl Hash for $ty {
            fn hash<H: Hasher>(&self, state: &mut H) {
                std::any::type_name::<Self>().hash(state);
            }
        }

        impl fmt::Display for $ty {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self, formatter)
            }
        }

        impl FromStr for $ty {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                Err(text.to_owned())
            }
        }
    )*};
}

own_order!(Speed Colour);
own_traits!(Billing Choice CollectionsChoice Job Oven Pair Parcel Size Tree);

pub fn run() {
    let purchase: Purchase =
        json::from_str(r#"{"id":0,"comment":null,"copies":1,"readings":{"x-a":1,"b":true}}"#).unwrap();
    assert_eq!(purchase.readings.as_ref().unwrap().x_properties["x-a"], 1);
    assert_eq!(purchase.validate().unwrap_err()[0].path, "/id");
    assert_eq!(Parcel { label: "a".into(), ..Default::default() }.encode_to_vec(), b"\n\x01a");
    assert_eq!(Size::Integer(1).to_string(), "Integer(1)");
}
