//! Every declaration that the release generates for the schemas, read off its output.

use std::{
    collections::BTreeMap,
    fmt::{Debug, Display},
    hash::Hash,
    str::FromStr,
};

use old_runtime::{self as rt, Validate, kubernetes::Enveloped, wire::Fields};
use prost::{Message, Name};
use serde::{Serialize, de::DeserializeOwned};

/// What every generated type has.
trait Plain: Clone + Debug + PartialEq + Send + Sync + Unpin + 'static {}
impl<T: Clone + Debug + PartialEq + Send + Sync + Unpin + 'static> Plain for T {}

trait Json: Serialize + DeserializeOwned + rt::json::Json {}
impl<T: Serialize + DeserializeOwned + rt::json::Json> Json for T {}

trait Proto: Message + Name + Fields {}
impl<T: Message + Name + Fields> Proto for T {}

mod acme_depot {
    use old_acme::depot::*;

    use super::*;

    fields!(Parcel { label: String, grams: Option<i32>, stops: Option<Vec<String>>, unknown: rt::Unknown });
    implements!(Parcel: Plain + Default + Json + Proto + Validate);
}

mod acme_jobs_v1 {
    use old_acme::jobs::v1::*;
    use old_kubernetes::apimachinery::pkg::api::resource;
    use old_kubernetes::apimachinery::pkg::apis::meta::v1 as meta_v1;
    use old_kubernetes::apimachinery::pkg::runtime as pkg_runtime;
    use old_kubernetes::apimachinery::pkg::util::intstr;

    use super::*;

    fields!(Job {
        api_version: Option<String>,
        kind: Option<String>,
        metadata: Option<meta_v1::ObjectMeta>,
        spec: Option<JobSpec>,
        unknown: rt::Unknown,
    });
    implements!(Job: Plain + Default + Json + Proto + Enveloped + Validate);
    fields!(JobSpec {
        retries: Option<i64>,
        memory: Option<resource::Quantity>,
        port: Option<intstr::IntOrString>,
        renewed: Option<meta_v1::MicroTime>,
        timeout: Option<meta_v1::Duration>,
        owned: Option<meta_v1::FieldsV1>,
        payload: Option<pkg_runtime::RawExtension>,
        unknown: rt::Unknown,
    });
    implements!(JobSpec: Plain + Default + Json + Proto + Validate);
    fields!(Queue {
        api_version: Option<String>,
        kind: Option<String>,
        metadata: Option<meta_v1::ObjectMeta>,
        jobs: Vec<String>,
        unknown: rt::Unknown,
    });
    implements!(Queue: Plain + Default + Json + Proto + Enveloped + Validate);
}

mod acme {
    use old_acme::*;

    use super::*;

    same!(runtime::Unknown, rt::Unknown);
}

mod example_kitchen_v1 {
    use old_example::kitchen::v1::*;
    use old_kubernetes::apimachinery::pkg::apis::meta::v1 as meta_v1;
    use old_kubernetes::apimachinery::pkg::util::intstr;

    use super::*;

    fields!(Oven {
        api_version: Option<String>,
        kind: Option<String>,
        metadata: Option<meta_v1::ObjectMeta>,
        spec: OvenSpec,
        status: Option<OvenStatus>,
        unknown: rt::Unknown,
    });
    implements!(Oven: Plain + Default + Json + Validate);
    variants!(OvenConditionStatus { True, False, Unknown, Unrecognized(String) });
    implements!(OvenConditionStatus: Plain + Default + Eq + Hash + Display + FromStr<Err = std::convert::Infallible> + Json + Validate);
    const _: fn(&OvenConditionStatus) -> &str = OvenConditionStatus::as_str;
    fields!(OvenSpec {
        racks: i32,
        heat: Option<intstr::IntOrString>,
        recipe: Option<BTreeMap<String, rt::Value>>,
        labels: Option<BTreeMap<String, String>>,
        timer: Option<OvenSpecTimer>,
        unknown: rt::Unknown,
    });
    implements!(OvenSpec: Plain + Default + Json + Validate);
    fields!(OvenSpecTimer { name: Option<String>, unknown: rt::Unknown });
    implements!(OvenSpecTimer: Plain + Default + Json + Validate);
    fields!(OvenStatus {
        timer: Option<OvenStatusTimer>,
        conditions: Option<Vec<OvenStatusCondition>>,
        unknown: rt::Unknown,
    });
    implements!(OvenStatus: Plain + Default + Json + Validate);
    fields!(OvenStatusCondition { status: OvenConditionStatus, since: Option<String>, unknown: rt::Unknown });
    implements!(OvenStatusCondition: Plain + Default + Json + Validate);
    fields!(OvenStatusTimer { name: Option<String>, unknown: rt::Unknown });
    implements!(OvenStatusTimer: Plain + Default + Json + Validate);
}

mod example {
    use old_example::*;

    use super::*;

    same!(runtime::Unknown, rt::Unknown);
}

mod google {
    use old_google::*;

    use super::*;

    same!(runtime::Unknown, rt::Unknown);
}

mod google_protobuf {
    use old_google::protobuf::*;

    use super::*;

    same!(Any, rt::well_known::Any);
    same!(BytesValue, rt::well_known::BytesValue);
    same!(Duration, rt::well_known::Duration);
    same!(Empty, rt::well_known::Empty);
    same!(FieldMask, rt::well_known::FieldMask);
    same!(Int64Value, rt::well_known::Int64Value);
    same!(ListValue, rt::well_known::ListValue);
    same!(NullValue, rt::well_known::NullValue);
    same!(StringValue, rt::well_known::StringValue);
    same!(Struct, rt::well_known::Struct);
    same!(Timestamp, rt::well_known::Timestamp);
    same!(Value, rt::well_known::Value);
}

mod kubernetes_apimachinery_pkg_api_resource {
    use old_kubernetes::apimachinery::pkg::api::resource::*;

    use super::*;

    same!(Quantity, rt::kubernetes::Quantity);
}

mod kubernetes_apimachinery_pkg_apis_meta_v1 {
    use old_kubernetes::apimachinery::pkg::apis::meta::v1::*;

    use super::*;

    fields!(ManagedFieldsEntry {
        manager: Option<String>,
        operation: Option<String>,
        api_version: Option<String>,
        time: Option<Time>,
        fields_type: Option<String>,
        fields_v1: Option<FieldsV1>,
        subresource: Option<String>,
        unknown: rt::Unknown,
    });
    implements!(ManagedFieldsEntry: Plain + Default + Json + Proto + Validate);
    fields!(ObjectMeta {
        name: Option<String>,
        generate_name: Option<String>,
        namespace: Option<String>,
        self_link: Option<String>,
        uid: Option<String>,
        resource_version: Option<String>,
        generation: Option<i64>,
        creation_timestamp: Option<Time>,
        deletion_timestamp: Option<Time>,
        deletion_grace_period_seconds: Option<i64>,
        labels: Option<BTreeMap<String, String>>,
        annotations: Option<BTreeMap<String, String>>,
        owner_references: Option<Vec<OwnerReference>>,
        finalizers: Option<Vec<String>>,
        managed_fields: Option<Vec<ManagedFieldsEntry>>,
        unknown: rt::Unknown,
    });
    implements!(ObjectMeta: Plain + Default + Json + Proto + Validate);
    fields!(OwnerReference {
        api_version: String,
        kind: String,
        name: String,
        uid: String,
        controller: Option<bool>,
        block_owner_deletion: Option<bool>,
        unknown: rt::Unknown,
    });
    implements!(OwnerReference: Plain + Default + Json + Proto + Validate);
    same!(Duration, rt::kubernetes::Duration);
    same!(FieldsV1, rt::kubernetes::FieldsV1);
    same!(MicroTime, rt::kubernetes::MicroTime);
    same!(Time, rt::kubernetes::Time);
}

mod kubernetes_apimachinery_pkg_runtime {
    use old_kubernetes::apimachinery::pkg::runtime::*;

    use super::*;

    same!(RawExtension, rt::kubernetes::RawExtension);
}

mod kubernetes_apimachinery_pkg_util_intstr {
    use old_kubernetes::apimachinery::pkg::util::intstr::*;

    use super::*;

    same!(IntOrString, rt::kubernetes::IntOrString);
}

mod kubernetes {
    use old_kubernetes::*;

    use super::*;

    same!(runtime::Unknown, rt::Unknown);
}

mod plain {
    use old_plain::*;

    use super::*;

    fields!(Label { text: Option<String>, unknown: rt::Unknown });
    implements!(Label: Plain + Default + Eq + Hash + Json + Validate);
    same!(runtime::Unknown, rt::Unknown);
}

mod semantic {
    use old_semantic::*;

    use super::*;

    same!(VersionReq, semver::VersionReq);
    same!(runtime::Unknown, rt::Unknown);
}

mod store_ledger {
    use old_store::ledger::*;

    use super::*;

    variants!(Entry { Credit(EntryCredit), Debit(EntryDebit) });
    implements!(Entry: Plain + Default + From<EntryCredit> + From<EntryDebit> + Json + Validate);
    fields!(EntryCredit { memo: Option<String>, credit: f64, unknown: rt::Unknown });
    implements!(EntryCredit: Plain + Default + Json + Validate);
    fields!(EntryDebit { memo: Option<String>, debit: f64, unknown: rt::Unknown });
    implements!(EntryDebit: Plain + Default + Json + Validate);
    fields!(Ledger { entries: Option<Vec<Entry>>, span: Option<Span>, unknown: rt::Unknown });
    implements!(Ledger: Plain + Default + Json + Validate);
    fields!(Span { first: Option<i64>, second: Option<i64>, rest: Vec<rt::Value> });
    implements!(Span: Plain + Default + Json + Validate);
}

mod store {
    use old_store::*;

    use super::*;

    same!(runtime::Unknown, rt::Unknown);
}

mod store_pets {
    use old_store::pets::*;

    use super::*;

    fields!(Bowl { litres: Option<f64>, unknown: rt::Unknown });
    implements!(Bowl: Plain + Default + Json + Validate);
    fields!(Dog { species: String, tricks: Option<i32>, unknown: rt::Unknown });
    implements!(Dog: Plain + Default + Json + Validate);
    fields!(Kennel {
        id: String,
        keeper: rt::Nullable<String>,
        pets: Option<Vec<Pet>>,
        bowl: Option<rt::Loose<Bowl>>,
        unknown: rt::Unknown,
    });
    implements!(Kennel: Plain + Default + Json + Validate);
    variants!(Pet { PetBase(PetBase), Dog(Dog) });
    implements!(Pet: Plain + Default + From<PetBase> + From<Dog> + Json + Validate);
    fields!(PetBase { species: String, unknown: rt::Unknown });
    implements!(PetBase: Plain + Default + Json + Validate);
}

mod store_shop {
    use old_plain as plain;
    use old_semantic as semantic;
    use old_store::shop::*;
    use old_types::money;

    use super::*;

    fields!(Billing { street: Option<String>, unknown: rt::Unknown });
    implements!(Billing: Plain + Default + Json + Validate);
    variants!(Choice { Speed(Speed), Line(Line), List(Vec<f64>) });
    implements!(Choice: Plain + Default + From<Speed> + From<Line> + From<Vec<f64>> + Json + Validate);
    fields!(Circle { kind: CircleKind, radius: f64, unknown: rt::Unknown });
    implements!(Circle: Plain + Default + Json + Validate);
    variants!(CircleKind { Circle });
    implements!(CircleKind: Plain + Copy + Default + Eq + Hash + Display + FromStr<Err = rt::UnlistedValue> + Json + Validate);
    const _: fn(&CircleKind) -> &'static str = CircleKind::as_str;
    fields!(GiftWrap { colour: Option<WrapColour>, unknown: rt::Unknown });
    implements!(GiftWrap: Plain + Default + Json + Validate);
    fields!(Group { kind: GroupKind, first: Shape, unknown: rt::Unknown });
    implements!(Group: Plain + Default + Json + Validate);
    variants!(GroupKind { Group });
    implements!(GroupKind: Plain + Copy + Default + Eq + Hash + Display + FromStr<Err = rt::UnlistedValue> + Json + Validate);
    const _: fn(&GroupKind) -> &'static str = GroupKind::as_str;
    fields!(Line { sku: Sku, unknown: rt::Unknown });
    implements!(Line: Plain + Default + Eq + Hash + Json + Validate);
    fields!(Loose { a: Option<bool>, unknown: rt::Unknown });
    implements!(Loose: Plain + Default + Json + Validate);
    fields!(Offer { sku: Sku, percent: Option<f64>, unknown: rt::Unknown });
    implements!(Offer: Plain + Default + Json + Validate);
    variants!(Only { One, Unrecognized(String) });
    implements!(Only: Plain + Default + Eq + Hash + Display + FromStr<Err = std::convert::Infallible> + Json + Validate);
    const _: fn(&Only) -> &str = Only::as_str;
    fields!(Open { a: Option<String>, unknown: rt::Unknown });
    implements!(Open: Plain + Default + Json + Validate);
    fields!(OptionType { next: Option<Box<OptionType>>, unknown: rt::Unknown });
    implements!(OptionType: Plain + Default + Json + Validate);
    fields!(Pair { first: Option<String>, second: Option<i64>, rest: Vec<bool> });
    implements!(Pair: Plain + Default + Json + Validate);
    fields!(Payment { method: Option<String>, digits: Option<rt::Loose<String>>, unknown: rt::Unknown });
    implements!(Payment: Plain + Default + Json + Validate);
    fields!(Point { x: Option<i64>, unknown: rt::Unknown });
    implements!(Point: Plain + Default + Eq + Hash + Json + Validate);
    fields!(Purchase {
        number: i64,
        draft: Option<bool>,
        comment: Option<String>,
        copies: i64,
        note: rt::Nullable<String>,
        r#type: Option<Speed>,
        self_: Option<String>,
        placed: Option<String>,
        weight: Option<f64>,
        small: Option<i32>,
        count: Option<u32>,
        big: Option<u64>,
        priority: Option<i64>,
        only: Option<Only>,
        legacy: Option<bool>,
        tags: Option<Vec<String>>,
        origin: Option<Box<Point>>,
        lines: Option<Vec<Line>>,
        prices: Option<BTreeMap<String, money::Money>>,
        billing: Option<Billing>,
        shipping: Option<Shipping>,
        wrap: Option<GiftWrap>,
        extra: Option<rt::Value>,
        loose: Option<rt::Loose<Loose>>,
        size: Option<Size>,
        query: Option<Query>,
        client: Option<semantic::VersionReq>,
        label: Option<plain::Label>,
        sku: Option<Sku>,
        pair: Option<Pair>,
        tree: Option<Tree>,
        readings: Option<Readings>,
        open: Option<Open>,
        shape: Option<Shape>,
        choice: Option<Choice>,
        offer: Option<Offer>,
        payment: Option<Payment>,
        option: Option<OptionType>,
        unknown: rt::Unknown,
    });
    implements!(Purchase: Plain + Default + Json + Validate);
    const _: fn(&Purchase) -> Option<String> = Purchase::note_or_default;
    const _: fn(&Purchase) -> Speed = Purchase::type_or_default;
    const _: fn(&Purchase) -> f64 = Purchase::weight_or_default;
    const _: fn(&Purchase) -> Vec<String> = Purchase::tags_or_default;
    const _: fn(&Purchase) -> Box<Point> = Purchase::origin_or_default;
    fields!(Readings {
        site: Option<String>,
        x_properties: BTreeMap<String, i64>,
        additional_properties: BTreeMap<String, bool>,
        unknown: rt::Unknown,
    });
    implements!(Readings: Plain + Default + Json + Validate);
    variants!(Shape { Group(Box<Group>), Circle(Circle) });
    implements!(Shape: Plain + Default + From<Group> + From<Circle> + Json + Validate);
    fields!(Shipping { street: Option<String>, unknown: rt::Unknown });
    implements!(Shipping: Plain + Default + Json + Validate);
    variants!(Size { Integer(i64), String(String) });
    implements!(Size: Plain + Default + From<i64> + From<String> + Json + Validate);
    variants!(Speed { Fast, Slow, Unrecognized(String) });
    implements!(Speed: Plain + Default + Eq + Hash + Display + FromStr<Err = std::convert::Infallible> + Json + Validate);
    const _: fn(&Speed) -> &str = Speed::as_str;
    const _: fn(Vec<Tree>) -> Tree = Tree;
    implements!(Tree: Plain + Default + Json + Validate);
    variants!(WrapColour { Red, C, Unrecognized(String) });
    implements!(WrapColour: Plain + Default + Eq + Hash + Display + FromStr<Err = std::convert::Infallible> + Json + Validate);
    const _: fn(&WrapColour) -> &str = WrapColour::as_str;
    same!(Sku, String);
    same!(Query, std::path::PathBuf);
}

mod types {
    use old_types::*;

    use super::*;

    same!(runtime::Unknown, rt::Unknown);
}

mod types_money {
    use old_types::money::*;

    use super::*;

    fields!(Money { cents: i64, currency: Option<String>, unknown: rt::Unknown });
    implements!(Money: Plain + Default + Json + Validate);
    const _: fn(&Money) -> &str = Money::currency_or_default;
}

mod wire_legacy {
    use old_wire::legacy::*;

    use super::*;

    fields!(Order {
        id: i32,
        state: Option<OrderState>,
        line: Vec<OrderLine>,
        note: Option<String>,
        coupon: Option<String>,
        seal: Option<Vec<u8>>,
        priority: Option<i64>,
        unknown: rt::Unknown,
    });
    implements!(Order: Plain + Default + Json + Proto + Validate);
    const _: fn(&Order) -> OrderState = Order::state_or_default;
    const _: fn(&Order) -> &str = Order::note_or_default;
    const _: fn(&Order) -> Vec<u8> = Order::seal_or_default;
    fields!(OrderLine { sku: String, unknown: rt::Unknown });
    implements!(OrderLine: Plain + Default + Json + Proto + Validate);
    variants!(OrderState { Open, Closed });
    implements!(OrderState: Plain + Copy + Default + Eq + Hash + Display + FromStr<Err = rt::UnlistedValue> + std::convert::TryFrom<i32> + Into<i32> + Json + Validate);
    const _: fn(&OrderState) -> &'static str = OrderState::as_str;
}

mod wire {
    use old_wire::*;

    use super::*;

    same!(runtime::Unknown, rt::Unknown);
}

mod wire_modern {
    use old_google::protobuf;
    use old_wire::modern::*;

    use super::*;

    fields!(Collections {
        packed: Vec<i64>,
        unpacked: Vec<Colour>,
        by_number: BTreeMap<i32, Collections>,
        by_name: BTreeMap<String, Colour>,
        by_flag: BTreeMap<bool, Vec<u8>>,
        choice: Option<CollectionsChoice>,
        unknown: rt::Unknown,
    });
    implements!(Collections: Plain + Default + Json + Proto + Validate);
    variants!(CollectionsChoice { Text(String), Scalars(Scalars), Inner(Box<CollectionsInner>) });
    implements!(CollectionsChoice: Plain);
    fields!(CollectionsInner { outer: Option<Box<Collections>>, unknown: rt::Unknown });
    implements!(CollectionsInner: Plain + Default + Json + Proto + Validate);
    variants!(Colour { Unspecified, Red, Below, Unrecognized(i32) });
    implements!(Colour: Plain + Copy + Default + Eq + Hash + Display + FromStr<Err = rt::UnlistedValue> + From<i32> + Into<i32> + Json + Validate);
    const _: fn(&Colour) -> Option<&'static str> = Colour::as_str;
    fields!(Scalars {
        int32: i32,
        sint32: i32,
        sfixed32: i32,
        uint32: u32,
        fixed32: u32,
        int64: i64,
        sint64: i64,
        sfixed64: i64,
        uint64: u64,
        fixed64: u64,
        float: f32,
        double: f64,
        bytes: Vec<u8>,
        maybe: Option<bool>,
        colour: Colour,
        full_name: String,
        unknown: rt::Unknown,
    });
    implements!(Scalars: Plain + Default + Json + Proto + Validate);
    fields!(WellKnown {
        any: Option<protobuf::Any>,
        duration: Option<protobuf::Duration>,
        mask: Option<protobuf::FieldMask>,
        r#struct: Option<protobuf::Struct>,
        value: Option<protobuf::Value>,
        list: Option<protobuf::ListValue>,
        nothing: protobuf::NullValue,
        time: Option<protobuf::Timestamp>,
        count: Option<protobuf::Int64Value>,
        text: Option<protobuf::StringValue>,
        blob: Option<protobuf::BytesValue>,
        unknown: rt::Unknown,
    });
    implements!(WellKnown: Plain + Default + Json + Proto + Validate);
}
