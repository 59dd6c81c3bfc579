// JSON that protobuf holds as text.

import { json } from "./containers.js";
import type { Codec, Context } from "./context.js";
import { DataError } from "./error.js";
import { parseNumber } from "./json-text.js";
import { parseJson, stringifyJson } from "./json.js";
import type { Reader } from "./reader.js";
import { checkNumber } from "./scalars.js";
import type { JsonValue } from "./types.js";

/**
 * Any JSON value. Bytes that are not JSON stay bytes, and so does a scalar that would be written back
 * differently, such as `1.0`. No bytes at all are `null` in JSON.
 */
export type RawJson = JsonValue | Uint8Array;

export const rawJson: Codec<RawJson> = {
  convert(input: unknown, context: Context) {
    if (!(input instanceof Uint8Array)) return json.convert(input, context);
    const parsed = parseRaw(input);
    if (parsed !== undefined) return json.convert(parsed.value, context);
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
  const { text, value = null } = parseRaw(bytes) ?? {};
  if (text === undefined) return bytes;
  if (spellLikeGo(value) === text) return value;
  if (typeof value !== "object" || value === null) return bytes;
  spellings.set(value, text);
  return value;
}

export function rawJsonToBytes(value: RawJson): Uint8Array {
  if (value instanceof Uint8Array) return value;
  const text = spellLikeGo(value);
  const original = typeof value === "object" && value !== null ? spellings.get(value) : undefined;
  return ENCODER.encode(original !== undefined && spellLikeGo(parseJson(original)) === text ? original : text);
}

function parseRaw(bytes: Uint8Array): { text: string; value: JsonValue } | undefined {
  try {
    const text = DECODER.decode(bytes);
    return { text, value: text === "" ? null : parseJson(text) };
  } catch (error) {
    if (error instanceof DataError || error instanceof TypeError) return undefined;
    throw error;
  }
}

function spellLikeGo(value: JsonValue): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return stringifyJson(value).replace(/[<>&\u2028\u2029]/g, escape);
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
