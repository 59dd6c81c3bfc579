// The ways into and out of JSON, for any codec.

import { json } from "./containers.js";
import { type Codec, Context, Inexact, type JsonOptions } from "./context.js";
import { parseExact, parseNative, stringifyExact } from "./json-text.js";
import { isWellFormed } from "./objects.js";
import type { JsonValue } from "./types.js";

/** Reads JSON text. Throws a `DataError` if it does not fit the type. */
export function parse<T>(codec: Codec<T>, text: string, options: JsonOptions = {}): T {
  const quick = new Context(options, false);
  quick.native = { text, value: parseNative(text) };
  quick.hasWholeStrings = !text.includes("\\u") && isWellFormed(text);
  try {
    return read(codec, quick.native.value, quick);
  } catch (error) {
    if (!(error instanceof Inexact)) throw error;
  }
  const exact = new Context(options, false);
  exact.repeats = new Map();
  return read(codec, parseExact(text, exact.repeats), exact);
}

/** Checks a parsed JSON or YAML value. The input is never changed, but the result may share parts with it. */
export function fromJson<T>(codec: Codec<T>, input: unknown, options: JsonOptions = {}): T {
  return read(codec, input, new Context(options, false));
}

function read<T>(codec: Codec<T>, input: unknown, context: Context): T {
  const value = codec.convert(input, context);
  // `ignoreUnknown` drops an unlisted enum name from its holder, and the root has none.
  if (value === undefined) throw context.mismatch("a listed value", input);
  return value as T;
}

/** Writes JSON text. Throws a `DataError` for what JSON cannot hold, such as `NaN`. */
export function stringify<T>(codec: Codec<T>, value: T, options: JsonOptions = {}): string {
  const context = new Context(options, true);
  const output = codec.convert(value, context) as JsonValue;
  const indent = " ".repeat(options.indent ?? 0);
  return context.needsExactText ? stringifyExact(output, indent) : JSON.stringify(output, undefined, indent);
}

/** The value as plain JSON data, which may share parts with it. */
export function toJson<T>(codec: Codec<T>, value: T, options: JsonOptions = {}): JsonValue {
  return codec.convert(value, new Context(options, true)) as JsonValue;
}

/** Whether the value holds, at any depth, JSON members or protobuf fields that the other format would drop. */
export function hasUnknown<T>(codec: Codec<T>, value: T): boolean {
  const context = new Context({}, true);
  context.isProbe = true;
  codec.convert(value, context);
  return context.sawUnknown;
}

/** `JSON.parse` that keeps every digit of every integer. */
export function parseJson(text: string): JsonValue {
  return parse(json, text);
}

/** `JSON.stringify` that keeps every digit of every integer. */
export function stringifyJson(value: JsonValue, options?: JsonOptions): string {
  return stringify(json, value, options);
}
