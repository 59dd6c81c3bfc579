// Scalars as plain JSON spells them.

import { type Codec, type Context, twoWay } from "./context.js";
import { isWellFormed } from "./objects.js";

const SAFE = Number.MAX_SAFE_INTEGER;

export const nothing: Codec<null> = {
  convert(input, context) {
    if (input !== null) throw context.mismatch("null", input);
    return input;
  },
};

export const boolean: Codec<boolean> = {
  convert(input, context) {
    if (typeof input !== "boolean") throw context.mismatch("true or false", input);
    return input;
  },
};

export const string: Codec<string> = { convert: checkString };

/** The input, which must be a string of whole characters. */
export function checkString(input: unknown, context: Context): string {
  if (typeof input !== "string") throw context.mismatch("a string", input);
  if (context.hasWholeStrings || isWellFormed(input)) return input;
  throw context.refuse("the string holds half of a surrogate pair");
}

function narrowInteger(name: string, min: number, max: number): Codec<number> {
  return {
    convert(input, context) {
      const value = typeof input === "bigint" ? Number(input) : input;
      if (typeof value !== "number" || !Number.isInteger(value)) throw context.mismatch("an integer", input);
      if (value < min || value > max) throw context.refuse(`the number is out of range for ${name}`);
      return value === 0 ? 0 : value;
    },
  };
}

function wideInteger(name: string, min: bigint, max: bigint): Codec<number | bigint> {
  return {
    convert(input, context) {
      if (typeof input !== "bigint" && !Number.isInteger(input)) throw context.mismatch("an integer", input);
      const value = input as number | bigint;
      const isSafe = value >= -SAFE && value <= SAFE;
      if (!isSafe) context.wideNumber();
      if (value < min || value > max) throw context.refuse(`the number is out of range for ${name}`);
      if (isSafe) return value === 0 ? 0 : Number(value);
      if (typeof value === "number")
        throw context.refuse("the number is not an exact integer; past 2^53, use a bigint");
      return value;
    },
  };
}

export const integer = /* @__PURE__ */ narrowInteger(
  "a JavaScript number, which is exact only up to 2^53",
  -SAFE,
  SAFE,
);
export const int32 = /* @__PURE__ */ narrowInteger("a 32-bit integer", -0x80000000, 0x7fffffff);
export const uint32 = /* @__PURE__ */ narrowInteger("an unsigned 32-bit integer", 0, 0xffffffff);
export const int64 = /* @__PURE__ */ wideInteger("a 64-bit integer", -0x8000000000000000n, 0x7fffffffffffffffn);
export const uint64 = /* @__PURE__ */ wideInteger("an unsigned 64-bit integer", 0n, 0xffffffffffffffffn);

/** The input, which must be a finite number. */
export function checkNumber(input: unknown, context: Context): number | bigint {
  if (typeof input !== "number" && typeof input !== "bigint") throw context.mismatch("a number", input);
  if (input >= -SAFE && input <= SAFE) {
    if (Object.is(input, -0)) context.needsExactText = true;
    return Number(input);
  }
  if (!Number.isFinite(Number(input))) throw context.refuse("the number is out of range for a double");
  context.wideNumber();
  return input;
}

export const double: Codec<number> = {
  convert(input, context) {
    const value = checkNumber(input, context);
    if (typeof value === "number") return value;
    const nearest = Number(value);
    if (shortestDigits(nearest) === value) return nearest;
    throw context.refuse(`the integer ${value} is out of range: a double cannot hold it exactly`);
  },
};

/** The integer that a large double is written as: its shortest digits, padded with zeros. */
function shortestDigits(large: number): bigint {
  const [digits = "", exponent] = Math.abs(large).toExponential().replace(".", "").split("e");
  return BigInt(Math.sign(large)) * BigInt(digits.padEnd(Number(exponent) + 1, "0"));
}

function readFloat(input: unknown, context: Context): number {
  const value = Math.fround(Number(checkNumber(input, context)));
  if (!Number.isFinite(value)) throw context.refuse("the number is out of range for a float");
  return value;
}

/** The float that is nearest to 0.1 is written as 0.1, not as 0.10000000149011612. */
function writeFloat(input: number, context: Context): number {
  const value = readFloat(input, context);
  for (let digits = 1; value !== 0 && digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

export const float = /* @__PURE__ */ twoWay(readFloat, writeFloat);

/** Base64 in JSON. Either alphabet is read, with or without padding. */
export const bytes = /* @__PURE__ */ twoWay(readBase64, writeBase64);

function readBase64(input: unknown, context: Context): Uint8Array {
  const text = checkString(input, context);
  const digits = text.replace(/==?$/, "");
  const hasOneAlphabet = !/[^A-Za-z\d+/]/.test(digits) || !/[^\w-]/.test(digits);
  const hasSoundEnd = digits.length % 4 !== 1 && text.length <= Math.ceil(digits.length / 4) * 4;
  if (!hasOneAlphabet || !hasSoundEnd) throw context.mismatch("base64", input);
  const binary = atob(digits.replace(/-/g, "+").replace(/_/g, "/"));
  const output = new Uint8Array(binary.length);
  for (let index = 0; index < output.length; index++) output[index] = binary.charCodeAt(index);
  return output;
}

function writeBase64(value: Uint8Array, context: Context): string {
  if (!(value instanceof Uint8Array)) throw context.mismatch("a Uint8Array", value);
  let binary = "";
  for (let at = 0; at < value.length; at += 4096) binary += String.fromCharCode(...value.subarray(at, at + 4096));
  return btoa(binary);
}
