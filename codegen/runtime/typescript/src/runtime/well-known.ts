// Protobuf's `Empty` and `FieldMask`.

import { type Codec, type Context, twoWay } from "./context.js";
import { protoRecord } from "./protojson.js";
import type { Reader } from "./reader.js";
import { noteUnknownFields } from "./record.js";
import { checkString } from "./scalars.js";
import type { Unknown } from "./unknown.js";
import { LENGTH } from "./wire.js";
import type { Writer } from "./writer.js";

/** A message with no fields. */
export interface Empty {
  $unknown?: Unknown;
}

export const jsonEmpty: Codec<Empty> = /* @__PURE__ */ protoRecord(() => ({}));

export function readEmpty(reader: Reader, value: Empty = {}): Empty {
  while (reader.next()) reader.unknown(value);
  return value;
}

export function writeEmpty(writer: Writer, value: Empty): void {
  writer.unknown(value.$unknown?.fields);
}

/** A set of fields, each spelled with the names in the .proto file, such as `user.display_name`. */
export interface FieldMask {
  paths: string[];
  $unknown?: Unknown;
}

function toSnakeCase(path: string): string {
  return path.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

function parseFieldMask(input: unknown, context: Context): FieldMask {
  const text = checkString(input, context);
  if (text.includes("_")) throw context.mismatch("paths in lower camel case", text);
  const paths = text.split(",").filter((path) => path !== "");
  return { paths: paths.map(toSnakeCase) };
}

function formatFieldMask(value: FieldMask, context: Context): string {
  noteUnknownFields(context.object(value), context);
  const paths = value.paths.map((path) => {
    const camel = path.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const isFaithful = path !== "" && !/[_,]/.test(camel) && toSnakeCase(camel) === path;
    if (!isFaithful && !context.isProbe) throw context.refuse(`the path ${JSON.stringify(path)} has no JSON spelling`);
    return camel;
  });
  return paths.join(",");
}

export const jsonFieldMask: Codec<FieldMask> = /* @__PURE__ */ twoWay(parseFieldMask, formatFieldMask);

export function readFieldMask(reader: Reader, value: FieldMask = { paths: [] }): FieldMask {
  while (reader.next()) {
    if (reader.is(1, LENGTH)) value.paths.push(reader.string());
    else reader.unknown(value);
  }
  return value;
}

export function writeFieldMask(writer: Writer, value: FieldMask): void {
  for (const path of value.paths) writer.string(1, path);
  writer.unknown(value.$unknown?.fields);
}
