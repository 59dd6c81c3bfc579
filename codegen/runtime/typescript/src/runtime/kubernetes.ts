// The Kubernetes types whose JSON differs from their protobuf. Each value is its JSON.

import type { Codec } from "./context.js";
import { formatGoDuration, parseGoDuration } from "./go-duration.js";
import { type RawJson, rawJson, readRawJson, writeRawJson } from "./raw.js";
import type { Reader } from "./reader.js";
import { formatInstant, parseInstant } from "./rfc3339.js";
import { checkNumber, checkString, int32, integer } from "./scalars.js";
import { LENGTH, VARINT } from "./wire.js";
import type { Writer } from "./writer.js";

/** An integer or a string. The integer has 32 bits, but for one in a custom resource. */
export type IntOrString = number | string;

export const jsonIntOrString: Codec<IntOrString> = {
  convert(input, context) {
    if (typeof input === "string") return checkString(input, context);
    const integers = context.inCustomResource ? integer : int32;
    if (typeof input === "number" || typeof input === "bigint") return integers.convert(input, context);
    throw context.mismatch("an integer or a string", input);
  },
};

export function readIntOrString(reader: Reader, into: IntOrString = 0): IntOrString {
  let type: number | bigint = typeof into === "string" ? 1 : 0;
  let whole = typeof into === "string" ? 0 : into;
  let text = typeof into === "string" ? into : "";
  while (reader.next()) {
    if (reader.is(1, VARINT)) type = reader.int64();
    else if (reader.is(2, VARINT)) whole = reader.int32();
    else if (reader.is(3, LENGTH)) text = reader.string();
    else reader.skip();
  }
  if (type !== 0 && type !== 1) throw reader.refuse(`an IntOrString has the unknown type ${type}`, 1);
  return type === 0 ? whole : text;
}

/** Go writes all three parts, whichever is in use. */
export function writeIntOrString(writer: Writer, value: IntOrString): void {
  if (typeof value === "string") writer.int32(1, 1).int32(2, 0).string(3, value);
  else writer.int32(1, 0).int32(2, value).string(3, "");
}

/** An amount such as `"500m"` or `2`, spelled as it was given. */
export type Quantity = string | number | bigint;

export const jsonQuantity: Codec<Quantity> = {
  convert(input, context) {
    if (typeof input === "string") return checkString(input, context);
    if (typeof input === "number" || typeof input === "bigint") return checkNumber(input, context);
    throw context.mismatch("a quantity: a string or a number", input);
  },
};

export function readQuantity(reader: Reader, value: Quantity = "0"): Quantity {
  while (reader.next()) {
    if (reader.is(1, LENGTH)) value = reader.string();
    else reader.skip();
  }
  return value;
}

export function writeQuantity(writer: Writer, value: Quantity): void {
  writer.string(1, typeof value === "number" || typeof value === "bigint" ? String(value) : value);
}

/** RFC 3339 text, or `null` for Go's zero time. */
export type Time = string | null;

export const jsonTime: Codec<Time> = {
  convert(input, context) {
    if (input === null || (typeof input === "string" && parseInstant(input) !== undefined)) return input;
    throw context.mismatch('an RFC 3339 time such as "2006-01-02T15:04:05Z"', input);
  },
};

export function readTime(reader: Reader, into: Time = null, leastDigits = 0): Time {
  let { seconds, nanos } = (into === null ? undefined : parseInstant(into)) ?? { seconds: 0, nanos: 0 };
  let isZero = into === null;
  while (reader.next()) {
    if (reader.field <= 2 && reader.wire === VARINT) isZero = false;
    if (reader.is(1, VARINT)) seconds = Number(reader.int64());
    else if (reader.is(2, VARINT)) nanos = reader.int32();
    else reader.skip();
  }
  const text = isZero ? null : formatInstant({ seconds, nanos }, leastDigits);
  if (text === undefined) throw reader.refuse("a time is out of range", 0);
  return text;
}

export function writeTime(writer: Writer, value: Time): void {
  if (value === null) return;
  const instant = parseInstant(value);
  if (instant === undefined) throw writer.refuse(0, `${JSON.stringify(value)} is not an RFC 3339 time`);
  writer.int64(1, instant.seconds).int32(2, instant.nanos);
}

/** A {@link Time} whose JSON has exactly six digits after the second: an API server parses nothing else. */
export type MicroTime = Time;

export const jsonMicroTime: Codec<MicroTime> = {
  convert(input, context) {
    const time = jsonTime.convert(input, context) as Time;
    const instant = time === null || /\.\d{6}\D/.test(time) ? undefined : parseInstant(time);
    if (instant === undefined) return time;
    const text = formatInstant({ seconds: instant.seconds, nanos: instant.nanos - (instant.nanos % 1000) }, 6);
    if (text === undefined) throw context.refuse("the time is out of range");
    return text;
  },
};

export function readMicroTime(reader: Reader, into?: MicroTime): MicroTime {
  return readTime(reader, into, 6);
}

export const writeMicroTime = writeTime;

/** A span of time as Go spells it, such as `"1h30m"`. */
export type GoDuration = string;

export const jsonGoDuration: Codec<GoDuration> = {
  convert(input, context) {
    if (typeof input === "string" && parseGoDuration(input) !== undefined) return input;
    throw context.mismatch('a duration such as "1h30m"', input);
  },
};

export function readGoDuration(reader: Reader, value: GoDuration = "0s"): GoDuration {
  while (reader.next()) {
    if (reader.is(1, VARINT)) value = formatGoDuration(BigInt(reader.int64()));
    else reader.skip();
  }
  return value;
}

export function writeGoDuration(writer: Writer, value: GoDuration): void {
  const nanos = parseGoDuration(value);
  if (nanos === undefined) throw writer.refuse(0, `${JSON.stringify(value)} is not a duration`);
  writer.int64(1, nanos);
}

/**
 * JSON that protobuf holds as bytes. Bytes that are not JSON, such as an enveloped object, stay bytes.
 * So does a scalar that would be written back differently, such as `1.0`.
 */
export type RawExtension = RawJson;

export const jsonRawExtension: Codec<RawExtension> = rawJson;

/** Here `null` stands for no field, so a field that is empty or holds the text `null` stays bytes. */
export function readRawExtension(reader: Reader, value: RawExtension = null): RawExtension {
  while (reader.next()) {
    if (reader.is(1, LENGTH)) {
      const position = reader.position;
      value = readRawJson(reader);
      if (value !== null) continue;
      reader.position = position;
      value = reader.bytes();
    } else {
      reader.skip();
    }
  }
  return value;
}

export function writeRawExtension(writer: Writer, value: RawExtension): void {
  if (value !== null) writeRawJson(writer, 1, value);
}

/** A set of field paths. Like a {@link RawExtension}, it is JSON that protobuf holds as bytes. */
export type FieldsV1 = RawExtension;

export const jsonFieldsV1: Codec<FieldsV1> = jsonRawExtension;
export const readFieldsV1 = readRawExtension;
export const writeFieldsV1 = writeRawExtension;
