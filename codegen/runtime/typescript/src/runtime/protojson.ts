// Canonical ProtoJSON: its spelling of numbers, its map keys and its messages.

import { checkUnique, map } from "./containers.js";
import { type Codec, type Context, describe, twoWay } from "./context.js";
import { DataError } from "./error.js";
import { type Field, isSet, Layout, type Extras, type Fields } from "./fields.js";
import { type Members, setMember, withoutPrototype } from "./objects.js";
import { quotable, readNumber } from "./quoted.js";
import { noteUnknownFields } from "./record.js";
import { checkNumber, float, int32, int64, uint32, uint64 } from "./scalars.js";

function wideInteger(plain: Codec<number | bigint>): Codec<bigint> {
  return twoWay(
    (input, context) => BigInt(readNumber(plain, input, context)),
    (value, context) => String(plain.convert(value, context)),
  );
}

function nonFinite(plain: Codec<number>): Codec<number> {
  const names = ["NaN", "Infinity", "-Infinity"];
  return twoWay(
    (input, context) => Number(names.includes(input as string) ? input : readNumber(plain, input, context)),
    (value, context) =>
      typeof value !== "number" || Number.isFinite(value) ? plain.convert(value, context) : `${value}`,
  );
}

const nearestDouble: Codec<number> = { convert: (input, context) => Number(checkNumber(input, context)) };

export const protoInt32 = /* @__PURE__ */ quotable(int32);
export const protoUint32 = /* @__PURE__ */ quotable(uint32);
export const protoInt64 = /* @__PURE__ */ wideInteger(int64);
export const protoUint64 = /* @__PURE__ */ wideInteger(uint64);
export const protoFloat = /* @__PURE__ */ nonFinite(float);
export const protoDouble = /* @__PURE__ */ nonFinite(nearestDouble);

export const booleanKey: Codec<string> = {
  convert(input, context) {
    if (input !== "true" && input !== "false") throw context.mismatch('the key "true" or "false"', input);
    return input;
  },
};

export function integerKey(plain: Codec<number | bigint>): Codec<string> {
  return {
    convert(input, context) {
      if (!/^-?\d{1,20}$/.test(input as string)) throw context.mismatch("an integer", input);
      return String(readNumber(plain, String(BigInt(input as string)), context));
    },
  };
}

/** A map that refuses a key given twice. */
export function protoMap<T>(value: Codec<T>, key?: Codec<string>): Codec<Members<T>> {
  const { convert } = map(value, key);
  return {
    convert(input, context) {
      checkUnique(input, context);
      return convert(input, context);
    },
  };
}

/** A message in canonical ProtoJSON. */
export function protoRecord<T>(fields: Fields, extras?: Extras): Codec<T> {
  let layout: Layout | undefined;
  return {
    convert(input, context) {
      layout ??= new Layout("skip", fields, extras);
      const object = context.object(input);
      return context.writing ? write(layout, object, context) : read(layout, object, context);
    },
    declares: (member) => (layout ??= new Layout("skip", fields, extras)).byMember.has(member),
  };
}

function read(layout: Layout, object: Members, context: Context): Members {
  checkUnique(object, context);
  const value: Members = layout.shadowsPrototype ? withoutPrototype() : {};
  for (const { property, zero } of layout.fields) if (zero !== undefined) value[property] = fresh(zero);

  const depth = context.enter();
  const seen = new Set<Field>();
  for (const member in object) {
    context.path[depth] = member;
    const item = object[member];
    const field = layout.byMember.get(member);
    if (field === undefined) {
      if (context.options.ignoreUnknown === true) continue;
      throw context.refuse("the message has no such field");
    }
    if (seen.has(field)) throw context.refuse("the field is given twice");
    seen.add(field);
    if (item === undefined || (item === null && field.null !== "type")) continue;
    const converted = field.convert(item, context);
    if (converted !== undefined) value[field.property] = converted;
  }
  context.depth = depth;

  layout.checkRequired(value, context);
  layout.checkOneofs(value, context);
  return value;
}

function write(layout: Layout, value: Members, context: Context): Members {
  layout.checkRequired(value, context);
  layout.checkOneofs(value, context);
  noteUnknownFields(value, context);

  const output: Members = {};
  const depth = context.enter();
  for (const { property, name, convert, zero } of layout.fields) {
    if (!isSet(value, property)) continue;
    context.path[depth] = name;
    const converted = convert(value[property], context);
    if (zero === undefined || !isZero(value[property], zero)) setMember(output, name, converted);
  }
  context.depth = depth;
  return output;
}

function fresh(zero: unknown): unknown {
  if (typeof zero !== "object" || zero === null || zero instanceof Uint8Array) return zero;
  return Array.isArray(zero) ? [] : {};
}

function isZero(item: unknown, zero: unknown): boolean {
  if (zero instanceof Uint8Array) return item instanceof Uint8Array && item.length === 0;
  // An enum's zero may be given as its name or as its number.
  if (typeof item !== "object" || item === null) return Object.is(item, zero) || Object.is(item, 0);
  return (Array.isArray(item) ? item : Object.keys(item)).length === 0;
}

/** A 64-bit integer that the program holds as a string of digits, as `jstype = JS_STRING` asks. */
export function asDigits(codec: Codec<bigint>): Codec<string> {
  return twoWay(
    (input, context) => String(codec.convert(input, context)),
    (value: string, context) => {
      if (!isDigits(value)) throw context.mismatch("a string of digits", value);
      return codec.convert(BigInt(value), context);
    },
  );
}

/** The integer that such a string spells. */
export function fromDigits(value: string): bigint {
  if (!isDigits(value)) throw new DataError(`expected a string of digits, found ${describe(value)}`);
  return BigInt(value);
}

/** `BigInt` alone would also take an empty string, spaces and `0x`. */
function isDigits(value: unknown): boolean {
  return typeof value === "string" && /^-?\d{1,20}$/.test(value);
}
