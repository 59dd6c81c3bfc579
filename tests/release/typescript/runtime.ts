// The support code's exports, apart from those that only generated modules call.

import * as rt from "@old/schemas/runtime";
import { validateAt, type Validator, type Violation } from "@old/schemas/validate";
import { same } from "./same.js";

type Json = null | boolean | number | bigint | string | Json[] | { [member: string]: Json };
type Value = null | boolean | number | string | Value[] | { [member: string]: Value };
type Instant = { seconds: bigint; nanos: number; $unknown?: rt.Unknown };

same<rt.JsonValue, Json>(true);
same<rt.JsonObject, { [member: string]: Json }>(true);
same<rt.JsonKind, "null" | "boolean" | "number" | "string" | "array" | "object">(true);
same<rt.Besides<"object">, null | boolean | number | bigint | string | Json[]>(true);
same<rt.OneOf<"a" | "b">, { b?: never } | { a?: never }>(true);
same<rt.Defaults<{ a?: string; b?: number }, "a">, { readonly a: string }>(true);
same<rt.Path, readonly (string | number)[]>(true);
same<rt.Bytes, Uint8Array<ArrayBuffer>>(true);
same<rt.IntOrString, number | string>(true);
same<rt.Quantity, string | number | bigint>(true);
same<rt.Time | rt.MicroTime, string | null>(true);
same<rt.GoDuration, string>(true);
same<rt.RawExtension | rt.FieldsV1, Json | Uint8Array>(true);
same<rt.Any, { typeUrl: string; value: Uint8Array; $unknown?: rt.Unknown }>(true);
same<rt.Timestamp, Instant>(true);
same<rt.Duration, Instant>(true);
same<rt.Empty, { $unknown?: rt.Unknown }>(true);
same<rt.FieldMask, { paths: string[]; $unknown?: rt.Unknown }>(true);
same<[rt.Value, rt.ListValue, rt.Struct, rt.NullValue], [Value, Value[], { [member: string]: Value }, null | number]>(true);
same<[rt.BoolValue, rt.StringValue, rt.BytesValue], [boolean, string, Uint8Array]>(true);
same<[rt.Int32Value, rt.UInt32Value, rt.FloatValue, rt.DoubleValue], [number, number, number, number]>(true);
same<[rt.Int64Value, rt.UInt64Value], [bigint, bigint]>(true);

({ registry: rt.createRegistry(), ignoreUnknown: true, indent: 2 }) satisfies rt.JsonOptions;
({ a: "" }) satisfies rt.Draft<{ a: string; b: number }>;
({ path: "", message: "" }) satisfies Violation;
validateAt satisfies (name: string, json: unknown) => { path: string; message: string }[];

export function callsValidator(validate: Validator<string>): Violation[] {
  return [...validate(""), ...validate.json(0)];
}

rt satisfies {
  DataError: new (reason: string, path?: rt.Path) => Error & { readonly reason: string; readonly path: rt.Path };
  parse: <T>(codec: rt.Codec<T>, text: string, options?: rt.JsonOptions) => T;
  stringify: <T>(codec: rt.Codec<T>, value: T, options?: rt.JsonOptions) => string;
  fromJson: <T>(codec: rt.Codec<T>, input: unknown, options?: rt.JsonOptions) => T;
  toJson: <T>(codec: rt.Codec<T>, value: T, options?: rt.JsonOptions) => Json;
  hasUnknown: <T>(codec: rt.Codec<T>, value: T) => boolean;
  parseJson: (text: string) => Json;
  stringifyJson: (value: Json, options?: rt.JsonOptions) => string;
  createRegistry: (...types: rt.MessageType<unknown>[]) => rt.Registry;
  packAny: <T>(type: rt.MessageType<T>, value: T) => rt.Any;
  unpackAny: <T>(type: rt.MessageType<T>, packed: rt.Any) => T | undefined;
  timestampFromDate: (date: Date) => Instant;
  timestampToDate: (time: Instant) => Date;
  durationFromMilliseconds: (milliseconds: number) => Instant;
  durationToMilliseconds: (duration: Instant) => number;
  openEnvelope: (bytes: Uint8Array) => rt.Envelope & rt.TypeMeta & { payload: Uint8Array; contentType: string };
};
