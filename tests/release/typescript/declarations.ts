// Every declaration that the release generates for the schemas, read off its output.

import * as now from "@old/schemas";
import type * as rt from "@old/schemas/runtime";
import type { Validator } from "@old/schemas/validate";
import * as depotModule from "@old/schemas/acme/depot";
import * as depotValidate from "@old/schemas/acme/depot/validate";
import * as jobs_v1Module from "@old/schemas/acme/jobs/v1";
import * as jobs_v1Validate from "@old/schemas/acme/jobs/v1/validate";
import * as kitchen_v1Module from "@old/schemas/example/kitchen/v1";
import * as kitchen_v1Validate from "@old/schemas/example/kitchen/v1/validate";
import * as protobufModule from "@old/schemas/google/protobuf";
import * as protobufValidate from "@old/schemas/google/protobuf/validate";
import * as resourceModule from "@old/schemas/kubernetes/apimachinery/pkg/api/resource";
import * as resourceValidate from "@old/schemas/kubernetes/apimachinery/pkg/api/resource/validate";
import * as meta_v1Module from "@old/schemas/kubernetes/apimachinery/pkg/apis/meta/v1";
import * as meta_v1Validate from "@old/schemas/kubernetes/apimachinery/pkg/apis/meta/v1/validate";
import * as pkg_runtimeModule from "@old/schemas/kubernetes/apimachinery/pkg/runtime";
import * as pkg_runtimeValidate from "@old/schemas/kubernetes/apimachinery/pkg/runtime/validate";
import * as intstrModule from "@old/schemas/kubernetes/apimachinery/pkg/util/intstr";
import * as intstrValidate from "@old/schemas/kubernetes/apimachinery/pkg/util/intstr/validate";
import * as plainModule from "@old/schemas/plain";
import * as plainValidate from "@old/schemas/plain/validate";
import * as semanticModule from "@old/schemas/semantic";
import * as semanticValidate from "@old/schemas/semantic/validate";
import * as ledgerModule from "@old/schemas/shop/ledger";
import * as ledgerValidate from "@old/schemas/shop/ledger/validate";
import * as petsModule from "@old/schemas/shop/pets";
import * as petsValidate from "@old/schemas/shop/pets/validate";
import * as shopModule from "@old/schemas/shop/shop";
import * as shopValidate from "@old/schemas/shop/shop/validate";
import * as moneyModule from "@old/schemas/types/money";
import * as moneyValidate from "@old/schemas/types/money/validate";
import * as legacyModule from "@old/schemas/wire/legacy";
import * as legacyValidate from "@old/schemas/wire/legacy/validate";
import * as modernModule from "@old/schemas/wire/modern";
import * as modernValidate from "@old/schemas/wire/modern/validate";
import { same } from "./same.js";

/** A function or a constant for each of these types, named by a prefix and the type's name. */
type Codecs<T> = { [N in keyof T & string as `json${N}`]: rt.Codec<T[N]> };
type Texts<T> = { [N in keyof T & string as `parse${N}`]: (text: string, options?: rt.JsonOptions) => T[N] } & {
  [N in keyof T & string as `stringify${N}`]: (value: T[N], options?: rt.JsonOptions) => string;
} & { [N in keyof T & string as `fromJson${N}`]: (json: unknown, options?: rt.JsonOptions) => T[N] } & {
  [N in keyof T & string as `toJson${N}`]: (value: T[N], options?: rt.JsonOptions) => rt.JsonValue;
};
type Messages<T> = { [N in keyof T & string as `decode${N}`]: (bytes: Uint8Array) => T[N] } & {
  [N in keyof T & string as `encode${N}`]: (value: T[N]) => rt.Bytes;
} & { [N in keyof T & string as `message${N}`]: rt.MessageType<T[N]> };
type Envelopes<T> = { [N in keyof T & string as `unwrap${N}`]: (bytes: Uint8Array) => T[N] } & {
  [N in keyof T & string as `wrap${N}`]: (value: T[N]) => rt.Bytes;
};
type Validators<T> = { [N in keyof T & string as `validate${N}`]: Validator<T[N]> };

declare namespace depot {
  export interface Parcel { label: string; grams?: number; stops?: string[]; $unknown?: rt.Unknown }
  export type Types = { Parcel: Parcel };
}
same<depot.Parcel, now.depot.Parcel>(true);
depotModule satisfies typeof now.depot;
now.depot satisfies Codecs<depot.Types>;
now.depot satisfies Texts<depot.Types>;
now.depot satisfies Messages<depot.Types>;
depotValidate satisfies Validators<depot.Types>;

declare namespace jobs_v1 {
  export interface Job {
    apiVersion?: string;
    kind?: string;
    metadata?: meta_v1.ObjectMeta;
    spec?: JobSpec;
    $unknown?: rt.Unknown;
  }
  export interface JobSpec {
    retries?: number | bigint;
    memory?: resource.Quantity;
    port?: intstr.IntOrString;
    renewed?: meta_v1.MicroTime;
    timeout?: meta_v1.Duration;
    owned?: meta_v1.FieldsV1;
    payload?: pkg_runtime.RawExtension;
    $unknown?: rt.Unknown;
  }
  export interface Queue {
    apiVersion?: string;
    kind?: string;
    metadata?: meta_v1.ObjectMeta;
    jobs?: string[];
    $unknown?: rt.Unknown;
  }
  export type Types = { Job: Job; JobSpec: JobSpec; Queue: Queue };
}
same<jobs_v1.Job, now.jobs_v1.Job>(true);
same<jobs_v1.JobSpec, now.jobs_v1.JobSpec>(true);
same<jobs_v1.Queue, now.jobs_v1.Queue>(true);
jobs_v1Module satisfies typeof now.jobs_v1;
now.jobs_v1 satisfies Codecs<jobs_v1.Types>;
now.jobs_v1 satisfies Texts<jobs_v1.Types>;
now.jobs_v1 satisfies Messages<jobs_v1.Types>;
now.jobs_v1 satisfies Envelopes<Omit<jobs_v1.Types, "JobSpec">>;
jobs_v1Validate satisfies Validators<jobs_v1.Types>;

declare namespace kitchen_v1 {
  export interface Oven {
    apiVersion?: string;
    kind?: string;
    metadata?: meta_v1.ObjectMeta;
    spec: OvenSpec;
    status?: OvenStatus;
    $unknown?: rt.Unknown;
  }
  export type OvenConditionStatus = "True" | "False" | "Unknown" | (string & {});
  export interface OvenSpec {
    racks: number;
    heat?: intstr.IntOrString;
    recipe?: { [key: string]: rt.JsonValue };
    labels?: { [key: string]: string };
    timer?: OvenSpecTimer;
    $unknown?: rt.Unknown;
  }
  export interface OvenSpecTimer { name?: string; $unknown?: rt.Unknown }
  export interface OvenStatus { timer?: OvenStatusTimer; conditions?: OvenStatusCondition[]; $unknown?: rt.Unknown }
  export interface OvenStatusCondition { status: OvenConditionStatus; since?: string; $unknown?: rt.Unknown }
  export interface OvenStatusTimer { name?: string; $unknown?: rt.Unknown }
  export type Types = { Oven: Oven; OvenConditionStatus: OvenConditionStatus; OvenSpec: OvenSpec;
    OvenSpecTimer: OvenSpecTimer; OvenStatus: OvenStatus; OvenStatusCondition: OvenStatusCondition;
    OvenStatusTimer: OvenStatusTimer };
  export type Values = {
    valuesOvenConditionStatus: readonly ["True", "False", "Unknown"];
    defaultsOvenSpec: rt.Defaults<OvenSpec, "racks">;
  };
}
same<kitchen_v1.Oven, now.kitchen_v1.Oven>(true);
same<kitchen_v1.OvenConditionStatus, now.kitchen_v1.OvenConditionStatus>(true);
same<kitchen_v1.OvenSpec, now.kitchen_v1.OvenSpec>(true);
same<kitchen_v1.OvenSpecTimer, now.kitchen_v1.OvenSpecTimer>(true);
same<kitchen_v1.OvenStatus, now.kitchen_v1.OvenStatus>(true);
same<kitchen_v1.OvenStatusCondition, now.kitchen_v1.OvenStatusCondition>(true);
same<kitchen_v1.OvenStatusTimer, now.kitchen_v1.OvenStatusTimer>(true);
kitchen_v1Module satisfies typeof now.kitchen_v1;
now.kitchen_v1 satisfies Codecs<kitchen_v1.Types>;
now.kitchen_v1 satisfies Texts<Omit<kitchen_v1.Types, "OvenConditionStatus">>;
now.kitchen_v1 satisfies kitchen_v1.Values;
kitchen_v1Validate satisfies Validators<kitchen_v1.Types>;

declare namespace protobuf {
  export type Any = rt.Any;
  export type BytesValue = rt.BytesValue;
  export type Duration = rt.Duration;
  export type Empty = rt.Empty;
  export type FieldMask = rt.FieldMask;
  export type Int64Value = rt.Int64Value;
  export type ListValue = rt.ListValue;
  export type NullValue = rt.NullValue;
  export type StringValue = rt.StringValue;
  export type Struct = rt.Struct;
  export type Timestamp = rt.Timestamp;
  export type Value = rt.Value;
  export type Types = { Any: Any; BytesValue: BytesValue; Duration: Duration; Empty: Empty; FieldMask: FieldMask;
    Int64Value: Int64Value; ListValue: ListValue; NullValue: NullValue; StringValue: StringValue; Struct: Struct;
    Timestamp: Timestamp; Value: Value };
}
same<protobuf.Any, now.protobuf.Any>(true);
same<protobuf.BytesValue, now.protobuf.BytesValue>(true);
same<protobuf.Duration, now.protobuf.Duration>(true);
same<protobuf.Empty, now.protobuf.Empty>(true);
same<protobuf.FieldMask, now.protobuf.FieldMask>(true);
same<protobuf.Int64Value, now.protobuf.Int64Value>(true);
same<protobuf.ListValue, now.protobuf.ListValue>(true);
same<protobuf.NullValue, now.protobuf.NullValue>(true);
same<protobuf.StringValue, now.protobuf.StringValue>(true);
same<protobuf.Struct, now.protobuf.Struct>(true);
same<protobuf.Timestamp, now.protobuf.Timestamp>(true);
same<protobuf.Value, now.protobuf.Value>(true);
protobufModule satisfies typeof now.protobuf;
now.protobuf satisfies Codecs<protobuf.Types>;
now.protobuf satisfies Texts<protobuf.Types>;
now.protobuf satisfies Messages<Omit<protobuf.Types, "NullValue">>;
protobufValidate satisfies Validators<protobuf.Types>;

declare namespace resource {
  export type Quantity = rt.Quantity;
  export type Types = { Quantity: Quantity };
}
same<resource.Quantity, now.resource.Quantity>(true);
resourceModule satisfies typeof now.resource;
now.resource satisfies Codecs<resource.Types>;
now.resource satisfies Texts<resource.Types>;
now.resource satisfies Messages<resource.Types>;
resourceValidate satisfies Validators<resource.Types>;

declare namespace meta_v1 {
  export type Duration = rt.GoDuration;
  export type FieldsV1 = rt.FieldsV1;
  export interface ManagedFieldsEntry {
    manager?: string;
    operation?: string;
    apiVersion?: string;
    time?: Time;
    fieldsType?: string;
    fieldsV1?: FieldsV1;
    subresource?: string;
    $unknown?: rt.Unknown;
  }
  export type MicroTime = rt.MicroTime;
  export interface ObjectMeta {
    name?: string;
    generateName?: string;
    namespace?: string;
    selfLink?: string;
    uid?: string;
    resourceVersion?: string;
    generation?: number | bigint;
    creationTimestamp?: Time;
    deletionTimestamp?: Time;
    deletionGracePeriodSeconds?: number | bigint;
    labels?: { [key: string]: string };
    annotations?: { [key: string]: string };
    ownerReferences?: OwnerReference[];
    finalizers?: string[];
    managedFields?: ManagedFieldsEntry[];
    $unknown?: rt.Unknown;
  }
  export interface OwnerReference {
    apiVersion: string;
    kind: string;
    name: string;
    uid: string;
    controller?: boolean;
    blockOwnerDeletion?: boolean;
    $unknown?: rt.Unknown;
  }
  export type Time = rt.Time;
  export type Types = { Duration: Duration; FieldsV1: FieldsV1; ManagedFieldsEntry: ManagedFieldsEntry;
    MicroTime: MicroTime; ObjectMeta: ObjectMeta; OwnerReference: OwnerReference; Time: Time };
}
same<meta_v1.Duration, now.meta_v1.Duration>(true);
same<meta_v1.FieldsV1, now.meta_v1.FieldsV1>(true);
same<meta_v1.ManagedFieldsEntry, now.meta_v1.ManagedFieldsEntry>(true);
same<meta_v1.MicroTime, now.meta_v1.MicroTime>(true);
same<meta_v1.ObjectMeta, now.meta_v1.ObjectMeta>(true);
same<meta_v1.OwnerReference, now.meta_v1.OwnerReference>(true);
same<meta_v1.Time, now.meta_v1.Time>(true);
meta_v1Module satisfies typeof now.meta_v1;
now.meta_v1 satisfies Codecs<meta_v1.Types>;
now.meta_v1 satisfies Texts<meta_v1.Types>;
now.meta_v1 satisfies Messages<meta_v1.Types>;
meta_v1Validate satisfies Validators<meta_v1.Types>;

declare namespace pkg_runtime {
  export type RawExtension = rt.RawExtension;
  export type Types = { RawExtension: RawExtension };
}
same<pkg_runtime.RawExtension, now.pkg_runtime.RawExtension>(true);
pkg_runtimeModule satisfies typeof now.pkg_runtime;
now.pkg_runtime satisfies Codecs<pkg_runtime.Types>;
now.pkg_runtime satisfies Texts<pkg_runtime.Types>;
now.pkg_runtime satisfies Messages<pkg_runtime.Types>;
pkg_runtimeValidate satisfies Validators<pkg_runtime.Types>;

declare namespace intstr {
  export type IntOrString = rt.IntOrString;
  export type Types = { IntOrString: IntOrString };
}
same<intstr.IntOrString, now.intstr.IntOrString>(true);
intstrModule satisfies typeof now.intstr;
now.intstr satisfies Codecs<intstr.Types>;
now.intstr satisfies Texts<intstr.Types>;
now.intstr satisfies Messages<intstr.Types>;
intstrValidate satisfies Validators<intstr.Types>;

declare namespace plain {
  export interface Label { text?: string }
  export type Types = { Label: Label };
}
same<plain.Label, now.plain.Label>(true);
plainModule satisfies typeof now.plain;
now.plain satisfies Codecs<plain.Types>;
now.plain satisfies Texts<plain.Types>;
plainValidate satisfies Validators<plain.Types>;

declare namespace semantic {
  export type VersionReq = import("node:querystring").ParsedUrlQueryInput;
  export type Types = { VersionReq: VersionReq };
}
same<semantic.VersionReq, now.semantic.VersionReq>(true);
semanticModule satisfies typeof now.semantic;
now.semantic satisfies Codecs<semantic.Types>;
now.semantic satisfies Texts<semantic.Types>;
semanticValidate satisfies Validators<semantic.Types>;

declare namespace ledger {
  export type Entry = EntryCredit | EntryDebit;
  export interface EntryCredit { memo?: string; credit: number }
  export interface EntryDebit { memo?: string; debit: number }
  export interface Ledger { entries?: Entry[]; span?: Span }
  export type Span = [first?: number, second?: number, ...rest: rt.JsonValue[]];
  export type Types = { Entry: Entry; EntryCredit: EntryCredit; EntryDebit: EntryDebit; Ledger: Ledger; Span: Span };
}
same<ledger.Entry, now.ledger.Entry>(true);
same<ledger.EntryCredit, now.ledger.EntryCredit>(true);
same<ledger.EntryDebit, now.ledger.EntryDebit>(true);
same<ledger.Ledger, now.ledger.Ledger>(true);
same<ledger.Span, now.ledger.Span>(true);
ledgerModule satisfies typeof now.ledger;
now.ledger satisfies Codecs<ledger.Types>;
now.ledger satisfies Texts<ledger.Types>;
ledgerValidate satisfies Validators<ledger.Types>;

declare namespace pets {
  export interface Bowl { litres?: number }
  export interface Dog { species: string; tricks?: number }
  export interface Kennel { id: string; keeper?: string | null; pets?: Pet[]; bowl?: Bowl | rt.Besides<"object"> }
  export type Pet = PetBase | (Dog & { species: "Dog" });
  export interface PetBase { species: string }
  export type Types = { Bowl: Bowl; Dog: Dog; Kennel: Kennel; Pet: Pet; PetBase: PetBase };
}
same<pets.Bowl, now.pets.Bowl>(true);
same<pets.Dog, now.pets.Dog>(true);
same<pets.Kennel, now.pets.Kennel>(true);
same<pets.Pet, now.pets.Pet>(true);
same<pets.PetBase, now.pets.PetBase>(true);
petsModule satisfies typeof now.pets;
now.pets satisfies Codecs<pets.Types>;
now.pets satisfies Texts<pets.Types>;
petsValidate satisfies Validators<pets.Types>;

declare namespace shop {
  export interface Billing { street?: string }
  export type Choice = Speed | Line | number[];
  export interface Circle { kind: CircleKind; radius: number }
  export type CircleKind = "circle";
  export interface GiftWrap { colour?: WrapColour }
  export interface Group { kind: GroupKind; first: Shape }
  export type GroupKind = "group";
  export interface Line { sku: Sku }
  export interface Loose { a?: boolean }
  export interface Offer { sku: Sku; percent?: number }
  export type Only = "one" | (string & {});
  export interface Open { a?: string }
  export interface OptionType { next?: OptionType }
  export type Pair = [first?: string, second?: number, ...rest: boolean[]];
  export interface Payment { method?: string; digits?: string | rt.Besides<"string"> }
  export interface Point { x?: number }
  export interface Purchase {
    id: number;
    draft?: boolean;
    comment: string | null;
    copies: number;
    note?: string | null;
    type?: Speed;
    self?: string;
    placed?: string;
    weight?: number;
    small?: number;
    count?: number;
    big?: number | bigint;
    priority?: number;
    only?: Only;
    legacy?: boolean;
    tags?: string[];
    origin?: Point;
    lines?: Line[];
    prices?: { [key: string]: money.Money };
    billing?: Billing;
    shipping?: Shipping;
    wrap?: GiftWrap;
    extra?: rt.JsonValue;
    loose?: Loose | rt.Besides<"object">;
    size?: Size;
    query?: Query;
    client?: semantic.VersionReq;
    label?: plain.Label;
    sku?: Sku;
    pair?: Pair;
    tree?: Tree;
    readings?: Readings;
    open?: Open;
    shape?: Shape;
    choice?: Choice;
    offer?: Offer;
    payment?: Payment;
    option?: OptionType;
  }
  export type Query = import("node:querystring").ParsedUrlQuery;
  export interface Readings { site?: string; [member: string]: number | boolean | string | undefined }
  export type Shape = Group | Circle;
  export interface Shipping { street?: string }
  export type Size = number | string;
  export type Sku = string;
  export type Speed = "fast" | "slow" | (string & {});
  export type Tree = Tree[];
  export type WrapColour = "red" | "c++" | (string & {});
  export type Types = { Billing: Billing; Choice: Choice; Circle: Circle; CircleKind: CircleKind; GiftWrap: GiftWrap;
    Group: Group; GroupKind: GroupKind; Line: Line; Loose: Loose; Offer: Offer; Only: Only; Open: Open;
    OptionType: OptionType; Pair: Pair; Payment: Payment; Point: Point; Purchase: Purchase; Query: Query;
    Readings: Readings; Shape: Shape; Shipping: Shipping; Size: Size; Sku: Sku; Speed: Speed; Tree: Tree;
    WrapColour: WrapColour };
  export type Values = {
    valuesCircleKind: readonly ["circle"];
    valuesGroupKind: readonly ["group"];
    valuesOnly: readonly ["one"];
    defaultsPurchase: rt.Defaults<Purchase, "copies" | "note" | "type" | "weight" | "tags" | "origin">;
    valuesSpeed: readonly ["fast", "slow"];
    valuesWrapColour: readonly ["red", "c++"];
  };
}
same<shop.Billing, now.shop.Billing>(true);
same<shop.Choice, now.shop.Choice>(true);
same<shop.Circle, now.shop.Circle>(true);
same<shop.CircleKind, now.shop.CircleKind>(true);
same<shop.GiftWrap, now.shop.GiftWrap>(true);
same<shop.Group, now.shop.Group>(true);
same<shop.GroupKind, now.shop.GroupKind>(true);
same<shop.Line, now.shop.Line>(true);
same<shop.Loose, now.shop.Loose>(true);
same<shop.Offer, now.shop.Offer>(true);
same<shop.Only, now.shop.Only>(true);
same<shop.Open, now.shop.Open>(true);
same<shop.OptionType, now.shop.OptionType>(true);
same<shop.Pair, now.shop.Pair>(true);
same<shop.Payment, now.shop.Payment>(true);
same<shop.Point, now.shop.Point>(true);
same<shop.Purchase, now.shop.Purchase>(true);
same<shop.Query, now.shop.Query>(true);
same<shop.Readings, now.shop.Readings>(true);
same<shop.Shape, now.shop.Shape>(true);
same<shop.Shipping, now.shop.Shipping>(true);
same<shop.Size, now.shop.Size>(true);
same<shop.Sku, now.shop.Sku>(true);
same<shop.Speed, now.shop.Speed>(true);
same<shop.Tree, now.shop.Tree>(true);
same<shop.WrapColour, now.shop.WrapColour>(true);
shopModule satisfies typeof now.shop;
now.shop satisfies Codecs<shop.Types>;
now.shop satisfies Texts<Omit<shop.Types, "CircleKind" | "GroupKind" | "Only" | "WrapColour">>;
now.shop satisfies shop.Values;
shopValidate satisfies Validators<shop.Types>;

declare namespace money {
  export interface Money { cents: number | bigint; currency?: string }
  export type Types = { Money: Money };
  export type Values = {
    defaultsMoney: rt.Defaults<Money, "currency">;
  };
}
same<money.Money, now.money.Money>(true);
moneyModule satisfies typeof now.money;
now.money satisfies Codecs<money.Types>;
now.money satisfies Texts<money.Types>;
now.money satisfies money.Values;
moneyValidate satisfies Validators<money.Types>;

declare namespace legacy {
  export interface Order {
    id: number;
    state?: OrderState;
    line: OrderLine[];
    note?: string;
    voucher?: string;
    seal?: Uint8Array;
    "[wire.legacy.priority]"?: bigint;
    $unknown?: rt.Unknown;
  }
  export interface OrderLine { sku: string; $unknown?: rt.Unknown }
  export type OrderState = "OPEN" | "CLOSED";
  export type Types = { Order: Order; OrderLine: OrderLine; OrderState: OrderState };
  export type Values = {
    defaultsOrder: rt.Defaults<Order, "state" | "note" | "seal">;
    createOrder(fields?: rt.Draft<Order>): Order;
    createOrderLine(fields?: rt.Draft<OrderLine>): OrderLine;
    valuesOrderState: { readonly OPEN: 3; readonly CLOSED: 0 };
  };
}
same<legacy.Order, now.legacy.Order>(true);
same<legacy.OrderLine, now.legacy.OrderLine>(true);
same<legacy.OrderState, now.legacy.OrderState>(true);
legacyModule satisfies typeof now.legacy;
now.legacy satisfies Codecs<legacy.Types>;
now.legacy satisfies Texts<legacy.Types>;
now.legacy satisfies Messages<Omit<legacy.Types, "OrderState">>;
now.legacy satisfies legacy.Values;
legacyValidate satisfies Validators<legacy.Types>;

declare namespace modern {
  export type Collections = {
    packed: bigint[];
    unpacked: Colour[];
    byNumber: { [key: string]: Collections };
    byName: { [key: string]: Colour };
    byFlag: { [key: string]: Uint8Array };
    text?: string;
    scalars?: Scalars;
    inner?: CollectionsInner;
    $unknown?: rt.Unknown;
  } & rt.OneOf<"text" | "scalars" | "inner">;
  export interface CollectionsInner { outer?: Collections; $unknown?: rt.Unknown }
  export type Colour = "COLOUR_UNSPECIFIED" | "COLOUR_RED" | "COLOUR_BELOW" | number;
  export interface Scalars {
    int32: number;
    sint32: number;
    sfixed32: number;
    uint32: number;
    fixed32: number;
    int64: bigint;
    sint64: bigint;
    sfixed64: bigint;
    uint64: bigint;
    fixed64: bigint;
    float: number;
    double: number;
    bytes: Uint8Array;
    maybe?: boolean;
    colour: Colour;
    name: string;
    $unknown?: rt.Unknown;
  }
  export interface WellKnown {
    any?: protobuf.Any;
    duration?: protobuf.Duration;
    mask?: protobuf.FieldMask;
    struct?: protobuf.Struct;
    value?: protobuf.Value;
    list?: protobuf.ListValue;
    nothing: protobuf.NullValue;
    time?: protobuf.Timestamp;
    count?: protobuf.Int64Value;
    text?: protobuf.StringValue;
    blob?: protobuf.BytesValue;
    $unknown?: rt.Unknown;
  }
  export type Types = { Collections: Collections; CollectionsInner: CollectionsInner; Colour: Colour;
    Scalars: Scalars; WellKnown: WellKnown };
  export type Values = {
    createCollections(fields?: rt.Draft<Collections>): Collections;
    createCollectionsInner(fields?: rt.Draft<CollectionsInner>): CollectionsInner;
    valuesColour: { readonly COLOUR_UNSPECIFIED: 0; readonly COLOUR_RED: 1; readonly COLOUR_BELOW: -2 };
    createScalars(fields?: rt.Draft<Scalars>): Scalars;
    createWellKnown(fields?: rt.Draft<WellKnown>): WellKnown;
    CounterService: { once: rt.Method<Scalars, rt.Empty, false, false>; upload: rt.Method<Scalars, Scalars, true, false>; download: rt.Method<Scalars, Scalars, false, true>; connect: rt.Method<Scalars, Scalars, true, true> };
  };
}
same<modern.Collections, now.modern.Collections>(true);
same<modern.CollectionsInner, now.modern.CollectionsInner>(true);
same<modern.Colour, now.modern.Colour>(true);
same<modern.Scalars, now.modern.Scalars>(true);
same<modern.WellKnown, now.modern.WellKnown>(true);
modernModule satisfies typeof now.modern;
now.modern satisfies Codecs<modern.Types>;
now.modern satisfies Texts<modern.Types>;
now.modern satisfies Messages<Omit<modern.Types, "Colour">>;
now.modern satisfies modern.Values;
modernValidate satisfies Validators<modern.Types>;
