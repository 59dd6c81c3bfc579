// Protobuf's wrapper messages. Each value is the scalar that it wraps.

import type { Codec } from "./context.js";
import { protoDouble, protoFloat, protoInt32, protoInt64, protoUint32, protoUint64 } from "./protojson.js";
import type { Read, Reader } from "./reader.js";
import { boolean, bytes, string } from "./scalars.js";
import { FIXED32, FIXED64, LENGTH, VARINT } from "./wire.js";
import type { Write } from "./writer.js";

function readWrapper<T>(zero: T, wire: number, read: (reader: Reader) => T): Read<T> {
  return (reader, value = zero) => {
    while (reader.next()) {
      if (reader.is(1, wire)) value = read(reader);
      else reader.skip();
    }
    return value;
  };
}

export type BoolValue = boolean;
export const jsonBoolValue: Codec<boolean> = boolean;
export const readBoolValue = /* @__PURE__ */ readWrapper<boolean>(false, VARINT, (reader) => reader.bool());
export const writeBoolValue: Write<boolean> = (writer, value) => {
  if (value) writer.bool(1, value);
};

export type StringValue = string;
export const jsonStringValue: Codec<string> = string;
export const readStringValue = /* @__PURE__ */ readWrapper<string>("", LENGTH, (reader) => reader.string());
export const writeStringValue: Write<string> = (writer, value) => {
  if (value !== "") writer.string(1, value);
};

export type BytesValue = Uint8Array;
export const jsonBytesValue: Codec<Uint8Array> = bytes;
export const readBytesValue = /* @__PURE__ */ readWrapper<Uint8Array>(
  /* @__PURE__ */ new Uint8Array(),
  LENGTH,
  (reader) => reader.bytes(),
);
export const writeBytesValue: Write<Uint8Array> = (writer, value) => {
  if (value.length > 0) writer.bytes(1, value);
};

export type Int32Value = number;
export const jsonInt32Value: Codec<number> = protoInt32;
export const readInt32Value = /* @__PURE__ */ readWrapper<number>(0, VARINT, (reader) => reader.int32());
export const writeInt32Value: Write<number> = (writer, value) => {
  if (value !== 0) writer.int32(1, value);
};

export type UInt32Value = number;
export const jsonUInt32Value: Codec<number> = protoUint32;
export const readUInt32Value = /* @__PURE__ */ readWrapper<number>(0, VARINT, (reader) => reader.uint32());
export const writeUInt32Value: Write<number> = (writer, value) => {
  if (value !== 0) writer.uint32(1, value);
};

export type Int64Value = bigint;
export const jsonInt64Value: Codec<bigint> = protoInt64;
export const readInt64Value = /* @__PURE__ */ readWrapper<bigint>(0n, VARINT, (reader) => BigInt(reader.int64()));
export const writeInt64Value: Write<bigint> = (writer, value) => {
  if (value !== 0n) writer.int64(1, value);
};

export type UInt64Value = bigint;
export const jsonUInt64Value: Codec<bigint> = protoUint64;
export const readUInt64Value = /* @__PURE__ */ readWrapper<bigint>(0n, VARINT, (reader) => BigInt(reader.uint64()));
export const writeUInt64Value: Write<bigint> = (writer, value) => {
  if (value !== 0n) writer.uint64(1, value);
};

export type FloatValue = number;
export const jsonFloatValue: Codec<number> = protoFloat;
export const readFloatValue = /* @__PURE__ */ readWrapper<number>(0, FIXED32, (reader) => reader.float());
export const writeFloatValue: Write<number> = (writer, value) => {
  if (!Object.is(value, 0)) writer.float(1, value);
};

export type DoubleValue = number;
export const jsonDoubleValue: Codec<number> = protoDouble;
export const readDoubleValue = /* @__PURE__ */ readWrapper<number>(0, FIXED64, (reader) => reader.double());
export const writeDoubleValue: Write<number> = (writer, value) => {
  if (!Object.is(value, 0)) writer.double(1, value);
};
