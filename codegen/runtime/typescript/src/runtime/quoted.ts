// Integers that a schema spells as strings, in a record that does not speak ProtoJSON.

import { type Codec, type Context, twoWay } from "./context.js";
import { parseNumber } from "./json-text.js";

/** Reads a number, or a string that holds one. That is exact, so the text around it need not be parsed again. */
export function readNumber<T>(plain: Codec<T>, input: unknown, context: Context): T {
  if (typeof input !== "string") return plain.convert(input, context) as T;
  const native = context.native;
  context.native = undefined;
  try {
    return plain.convert(parseNumber(input) ?? input, context) as T;
  } finally {
    context.native = native;
  }
}

/** An integer that is read from a string too, and written as a number. */
export function quotable<T>(plain: Codec<T>): Codec<T> {
  return twoWay((input, context) => readNumber(plain, input, context), plain.convert);
}

/** An integer that is read from a number too, and written as a string. */
export function quoted<T>(plain: Codec<T>): Codec<T> {
  return twoWay(
    (input, context) => readNumber(plain, input, context),
    (value, context) => String(plain.convert(value, context)),
  );
}
