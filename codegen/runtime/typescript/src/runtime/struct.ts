// Protobuf's `Value`, `Struct`, `ListValue` and `NullValue`. Each value is its JSON.

import { checkUnique, convertItems, convertMembers, json } from "./containers.js";
import { type Codec, type Context, kindOf } from "./context.js";
import type { Reader } from "./reader.js";
import { checkNumber, int32 } from "./scalars.js";
import { byString } from "./wire-fields.js";
import { FIXED64, LENGTH, VARINT } from "./wire.js";
import type { Writer } from "./writer.js";

/** Any JSON value, with every number a double. */
export type Value = null | boolean | number | string | ListValue | Struct;

export type ListValue = Value[];

export interface Struct {
  [member: string]: Value;
}

/** `null`, or a number that the enum does not list. */
export type NullValue = null | number;

function convertValue(input: unknown, context: Context): unknown {
  switch (kindOf(input)) {
    case "number":
      return context.isProbe ? input : Number(checkNumber(input, context));
    case "array":
      return convertList(input, context);
    case "object":
      return convertStruct(input, context);
    default:
      return json.convert(input, context);
  }
}

function convertList(input: unknown, context: Context): unknown {
  return convertItems(input, context, [], convertValue);
}

function convertStruct(input: unknown, context: Context): unknown {
  checkUnique(input, context);
  return convertMembers(input, context, convertValue);
}

export const jsonValue: Codec<Value> = { convert: convertValue };
export const jsonListValue: Codec<ListValue> = { convert: convertList };
export const jsonStruct: Codec<Struct> = { convert: convertStruct };

export const jsonNullValue: Codec<NullValue> = {
  convert(input, context) {
    if (input === null || input === "NULL_VALUE" || input === 0) return null;
    if (typeof input !== "number") throw context.mismatch("null", input);
    return int32.convert(input, context);
  },
};

export function readNullValue(reader: Reader): NullValue {
  return reader.int32() || null;
}

export function readValue(reader: Reader, value: Value = null): Value {
  while (reader.next()) {
    if (reader.is(1, VARINT)) {
      reader.int32();
      value = null;
    } else if (reader.is(2, FIXED64)) value = reader.double();
    else if (reader.is(3, LENGTH)) value = reader.string();
    else if (reader.is(4, VARINT)) value = reader.bool();
    else if (reader.is(5, LENGTH))
      value = reader.message(readStruct, kindOf(value) === "object" ? (value as Struct) : undefined);
    else if (reader.is(6, LENGTH)) value = reader.message(readListValue, Array.isArray(value) ? value : undefined);
    else reader.skip();
  }
  return value;
}

export function writeValue(writer: Writer, value: Value): void {
  if (value === null) writer.int32(1, 0);
  else if (typeof value === "number") writer.double(2, value);
  else if (typeof value === "boolean") writer.bool(4, value);
  else if (typeof value !== "object") writer.string(3, value);
  else if (Array.isArray(value)) writer.message(6, writeListValue, value);
  else writer.message(5, writeStruct, value);
}

export function readStruct(reader: Reader, value: Struct = {}): Struct {
  const readKey = (): string => reader.string();
  const readMember = (earlier?: Value): Value => reader.message(readValue, earlier);
  while (reader.next()) {
    if (!reader.is(1, LENGTH) || !reader.entry(value, readKey, readMember)) reader.skip();
  }
  return value;
}

export function writeStruct(writer: Writer, value: Struct): void {
  for (const [key, item] of byString(value)) writer.begin(1).string(1, key).message(2, writeValue, item).end();
}

export function readListValue(reader: Reader, value: ListValue = []): ListValue {
  while (reader.next()) {
    if (reader.is(1, LENGTH)) value.push(reader.message(readValue));
    else reader.skip();
  }
  return value;
}

export function writeListValue(writer: Writer, value: ListValue): void {
  for (const item of value) writer.message(1, writeValue, item);
}
