//! The support crate's documented items.

use std::{
    collections::BTreeMap,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    ops::Deref,
    str::FromStr,
    time::SystemTime,
};

use old_runtime::*;
use prost::{DecodeError, Message};
use serde::{Serialize, de::DeserializeOwned};

trait Data: Clone + Debug + Default + PartialEq + Send + Sync + Serialize + DeserializeOwned {}
impl<T: Clone + Debug + Default + PartialEq + Send + Sync + Serialize + DeserializeOwned> Data for T {}

type Flag = Nullable<bool>;
variants!(Flag { Absent, Null, Value(bool) });
implements!(Flag: Copy + Debug + Default + Ord + Hash + From<bool>);
const _: [fn(&Flag) -> bool; 2] = [Flag::is_absent, Flag::is_null];
const _: fn(&Flag) -> Option<&bool> = Flag::value;
const _: fn(&mut Flag) -> Option<&mut bool> = Flag::value_mut;
const _: fn(Flag) -> Option<bool> = Flag::into_value;

type Text = Loose<String>;
variants!(Text { Typed(String), Other(Value) });
implements!(Text: Clone + Debug + Default + Eq + Hash + From<String>);
const _: fn(&Text) -> Option<&String> = Text::typed;
const _: fn(&mut Text) -> Option<&mut String> = Text::typed_mut;
const _: fn(Text) -> Option<String> = Text::into_typed;

same!(Value, serde_json::Value);
implements!(UnlistedValue: Clone + Eq + Error + Send + Sync);
implements!(Unknown: Clone + Debug + Default + Eq + Hash + Send + Sync);
const _: fn(&Unknown) -> bool = Unknown::is_empty;
const _: fn(&Unknown) -> Option<(&str, &Value)> = |unknown| unknown.members().next();
const _: for<'a> fn(&'a Unknown, &str) -> Option<&'a Value> = Unknown::member;
const _: fn(&mut Unknown) -> &mut serde_json::Map<String, Value> = Unknown::members_mut;

implements!(json::Options: Copy + Debug + Default);
implements!(json::Error: Clone + Error + Send + Sync);
const _: u32 = wire::MAX_DEPTH;

implements!(Violation: Clone + Debug + Display + Ord + Hash);
implements!(Violations: Clone + Eq + Error + Send + Sync + Deref<Target = [Violation]> + IntoIterator<Item = Violation>);
const _: fn(Violation) -> [String; 2] = |Violation { path, message, .. }| [path, message];
const _: fn(&'static Schemas, &'static str) -> Schema = Schemas::get;
const _: fn(Schema, &str) -> Result<(), Violations> = Schema::validate;
const _: fn(Schema, &Value) -> Result<(), Violations> = Schema::validate_json;

mod of_kubernetes {
    use old_runtime::kubernetes::*;

    use super::*;

    implements!(IntOrString: Data + Message + Eq + Hash + Display + From<i32> + From<String> + From<&'static str>);
    const _: fn(&IntOrString) -> Option<i32> = IntOrString::as_int;
    const _: fn(&IntOrString) -> Option<&str> = IntOrString::as_str;

    implements!(Quantity: Data + Message + Eq + Hash + Display + From<i64> + From<String> + From<&'static str>);
    const _: fn(&Quantity) -> &str = Quantity::as_str;
    const _: fn(&Quantity) -> bool = Quantity::is_number;

    implements!(Duration: Data + Message + Eq + Hash + Display + FromStr<Err = TimeError> + TryFrom<std::time::Duration>);
    const _: fn(i64) -> Duration = Duration::from_nanos;
    const _: fn(&Duration) -> i64 = Duration::as_nanos;
    const _: fn(&Duration) -> Option<std::time::Duration> = |duration| duration.try_into().ok();

    macro_rules! times {
        ($($ty:ident)*) => {$(
            implements!($ty: Data + Message + Eq + Hash + FromStr<Err = TimeError> + From<SystemTime>);
            const _: fn(i64, i32) -> $ty = $ty::from_unix;
            const _: fn(&$ty) -> Option<(i64, i32)> = $ty::to_unix;
            const _: fn(&$ty) -> bool = $ty::is_zero;
            const _: fn(&$ty) -> Result<String, TimeError> = $ty::to_rfc3339;
            const _: fn(&$ty) -> Result<SystemTime, TimeError> = |time| time.try_into();
        )*};
    }
    times!(Time MicroTime);
    implements!(TimeError: Clone + Eq + Error + Send + Sync);

    macro_rules! raw {
        ($($ty:ident)*) => {$(
            implements!($ty: Data + Message + Eq + Hash);
            const _: fn(Vec<u8>) -> $ty = $ty::from_bytes;
            const _: fn(&$ty) -> &[u8] = $ty::as_bytes;
            const _: fn(&Value) -> serde_json::Result<$ty> = $ty::from_json;
            const _: fn(&$ty) -> serde_json::Result<Value> = $ty::to_json;
        )*};
    }
    raw!(RawExtension FieldsV1);

    const _: fn(TypeMeta) -> [String; 2] = |TypeMeta { api_version, kind, .. }| [api_version, kind];
    const _: fn(&[u8]) -> Result<TypeMeta, DecodeError> = envelope_type;
}

mod of_protobuf {
    use old_runtime::well_known::{Value, *};

    use super::*;

    fields!(Any { type_url: String, value: Vec<u8>, unknown: Unknown });
    implements!(Any: Data + Message + Eq + Hash);
    const _: fn(&Any) -> Option<&str> = Any::type_name;
    const _: fn(&Empty) -> Any = Any::pack;
    const _: fn(&Any) -> bool = Any::is::<Empty>;
    const _: fn(&Any) -> Result<Empty, DecodeError> = Any::unpack;
    const _: fn() = register::<Empty>;

    fields!(Empty { unknown: Unknown });
    implements!(Empty: Data + Message + Eq + Hash);
    fields!(FieldMask { paths: Vec<String>, unknown: Unknown });
    implements!(FieldMask: Data + Message + Eq + Hash + FromIterator<&'static str>);

    fields!(Timestamp { seconds: i64, nanos: i32, unknown: Unknown });
    implements!(Timestamp: Data + Message + Eq + Hash + FromStr<Err = TimeError> + From<SystemTime> + TryInto<SystemTime>);
    const _: fn(i64, i32) -> Timestamp = Timestamp::new;
    const _: fn(&Timestamp) -> Result<String, TimeError> = Timestamp::to_rfc3339;

    fields!(Duration { seconds: i64, nanos: i32, unknown: Unknown });
    implements!(Duration: Data + Message + Eq + Hash + FromStr + TryFrom<std::time::Duration> + TryInto<std::time::Duration>);
    const _: fn(i64, i32) -> Duration = Duration::new;
    const _: fn(&Duration) -> Result<String, TimeError> = Duration::to_text;

    fields!(Value { kind: Option<Kind>, unknown: Unknown });
    implements!(Value: Data + Message + From<Kind> + From<bool> + From<f64> + From<String>);
    variants!(Kind { NullValue(NullValue), NumberValue(f64), StringValue(String), BoolValue(bool), StructValue(Struct), ListValue(ListValue) });
    fields!(Struct { fields: BTreeMap<String, Value>, unknown: Unknown });
    implements!(Struct: Data + Message + From<BTreeMap<String, Value>>);
    fields!(ListValue { values: Vec<Value>, unknown: Unknown });
    implements!(ListValue: Data + Message + From<Vec<Value>>);
    variants!(NullValue { NullValue, Unrecognized(i32) });
    implements!(NullValue: Data + Copy + Eq + Hash + From<i32> + Into<i32>);

    macro_rules! wrappers {
        ($($ty:ident($scalar:ty))*) => {$(
            fields!($ty { value: $scalar, unknown: Unknown });
            implements!($ty: Data + Message + From<$scalar> + Into<$scalar>);
        )*};
    }
    wrappers!(BoolValue(bool) StringValue(String) BytesValue(Vec<u8>) FloatValue(f32) DoubleValue(f64));
    wrappers!(Int32Value(i32) UInt32Value(u32) Int64Value(i64) UInt64Value(u64));
}
