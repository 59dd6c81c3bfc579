// Enums in JSON.

import { type Codec, type Context, describe } from "./context.js";
import { hasOwn } from "./objects.js";
import { checkString, int32, string } from "./scalars.js";

/** A protobuf enum's numbers, by name. */
export type EnumNumbers<Name extends string = string> = { readonly [Key in Name]: number };

const reversed = /* @__PURE__ */ new WeakMap<object, Map<number, string>>();

/** The name of a protobuf enum's number, if it has one. */
export function enumName<Name extends string>(numbers: EnumNumbers<Name>, number: number): Name | undefined {
  let names = reversed.get(numbers);
  if (names === undefined) {
    names = new Map(Object.entries<number>(numbers).map(([name, each]) => [each, name]));
    reversed.set(numbers, names);
  }
  return names.get(number) as Name | undefined;
}

/** An enum that keeps unlisted values. They are strings, unless `values` says otherwise. */
export function openEnum<T>(values: Codec<unknown> = string): Codec<T> {
  return { convert: values.convert };
}

/** An enum that refuses unlisted values. */
export function closedEnum<T extends string | number | boolean>(values: readonly T[]): Codec<T> {
  const listed = new Set<unknown>(values);
  const isText = typeof values[0] === "string";
  return {
    convert(input, context) {
      if (!listed.has(isText ? checkString(input, context) : input)) throw unlisted(values, input, context);
      return input;
    },
  };
}

export interface ProtoEnumOptions {
  /** It has no room for a number that has no name. */
  readonly closed?: boolean;
  /** Further names that are read. */
  readonly aliases?: EnumNumbers;
}

/** A protobuf enum: a name, or a number that has none. */
export function protoEnum<T>(numbers: EnumNumbers, { closed = false, aliases = {} }: ProtoEnumOptions = {}): Codec<T> {
  return {
    convert(input, context) {
      if (typeof input === "string") {
        if (hasOwn(numbers, input)) return input;
        if (hasOwn(aliases, input)) return enumName(numbers, aliases[input]!);
      } else {
        if (typeof input !== "number") throw unlisted(Object.keys(numbers), input, context);
        const number = int32.convert(input, context) as number;
        const name = enumName(numbers, number);
        if (name !== undefined || !closed) return name ?? number;
      }
      if (context.options.ignoreUnknown === true && !context.writing) return undefined;
      throw unlisted(Object.keys(numbers), input, context);
    },
  };
}

function unlisted(names: readonly unknown[], input: unknown, context: Context): Error {
  const shown = names.slice(0, 8).map(describe).join(", ") + (names.length > 8 ? ", ..." : "");
  return context.mismatch(names.length === 1 ? shown : `one of ${shown}`, input);
}
