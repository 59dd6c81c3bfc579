// JSON that protobuf holds as text.

import { json } from "./containers.js";
import type { Codec, Context } from "./context.js";
import { DataError } from "./error.js";
import { parseFieldSet, spellFieldSet } from "./field-set.js";
import { parseNumber } from "./json-text.js";
import { parseJson, stringifyJson } from "./json.js";
import type { Reader } from "./reader.js";
import { checkNumber } from "./scalars.js";
import type { JsonValue } from "./types.js";
import type { Writer } from "./writer.js";

/**
 * Any JSON value. Bytes that are not JSON stay bytes, and so does a scalar that would be written back
 * differently, such as `1.0`. No bytes at all are `null` in JSON.
 */
export type RawJson = JsonValue | Uint8Array;

export const rawJson: Codec<RawJson> = {
  convert(input: unknown, context: Context) {
    if (!(input instanceof Uint8Array)) return json.convert(input, context);
    const parsed = parseText(decodeText(input));
    if (parsed !== undefined) return json.convert(parsed, context);
    context.sawUnknown = true;
    if (context.isProbe) return null;
    throw context.refuse("these bytes are not JSON, so they have no JSON form");
  },
};

/** The text that an object was read from, which is written again for as long as the object says the same. */
const spellings = /* @__PURE__ */ new WeakMap<object, string>();
const DECODER = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const ENCODER = /* @__PURE__ */ new TextEncoder();

export function rawJsonFromBytes(bytes: Uint8Array): RawJson {
  const value = fromText(decodeText(bytes));
  return value === undefined ? bytes : value;
}

/** Reads the current field as {@link rawJsonFromBytes} would, but makes no copy of bytes that are JSON. */
export function readRawJson(reader: Reader): RawJson {
  const position = reader.position;
  const value = fromText(reader.maybeString());
  if (value !== undefined) return value;
  reader.position = position;
  return reader.bytes();
}

/** The value of JSON text, if writing the value will give the same text. */
function fromText(text: string | undefined): JsonValue | undefined {
  if (text === undefined) return undefined;
  const set = parseFieldSet(text);
  if (set !== undefined) return set;
  const value = parseText(text);
  if (value === undefined || spellLikeGo(value) === text) return value;
  if (typeof value !== "object" || value === null) return undefined;
  spellings.set(value, text);
  return value;
}

export function rawJsonToBytes(value: RawJson): Uint8Array {
  return value instanceof Uint8Array ? value : ENCODER.encode(toText(value));
}

/** Writes a field that holds the bytes of {@link rawJsonToBytes}. */
export function writeRawJson(writer: Writer, field: number, value: RawJson): void {
  if (value instanceof Uint8Array) writer.bytes(field, value);
  else writer.string(field, toText(value));
}

function toText(value: JsonValue): string {
  const text = spellLikeGo(value);
  const original = typeof value === "object" && value !== null ? spellings.get(value) : undefined;
  return original !== undefined && spellLikeGo(parseJson(original)) === text ? original : text;
}

function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return DECODER.decode(bytes);
  } catch {
    return undefined;
  }
}

function parseText(text: string | undefined): JsonValue | undefined {
  if (text === undefined) return undefined;
  try {
    return text === "" ? null : parseJson(text);
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;

function spellLikeGo(value: JsonValue): string {
  return spellFieldSet(value) ?? stringifyJson(value).replace(ESCAPED_BY_GO, escape);
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A number that protobuf holds as its digits. */
export const numberText: Codec<number | bigint> = { convert: checkNumber };

/** Go reads no digits as zero. */
export function readNumberText(reader: Reader): number | bigint {
  const text = reader.string();
  const value = text === "" ? 0 : parseNumber(text);
  if (value === undefined || !Number.isFinite(Number(value)))
    throw reader.refuse(`the text ${JSON.stringify(text)} is not a number`);
  return value;
}

export function spellNumber(value: number | bigint): string {
  if (!Number.isFinite(Number(value))) throw new DataError(`${value} is not a JSON number`);
  return String(value);
}
