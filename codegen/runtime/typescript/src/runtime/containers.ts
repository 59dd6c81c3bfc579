// Codecs that hold other codecs. Each copies its input only if something inside it changes.

import { type Codec, type Context, type Convert, Inexact, kindOf } from "./context.js";
import { mayRepeatMembers } from "./json-text.js";
import { convertNullEntry } from "./nulls.js";
import { hasOwn, type Members, setMember } from "./objects.js";
import { checkNumber, checkString } from "./scalars.js";
import type { JsonKind, JsonValue } from "./types.js";

/** Any JSON value. */
export const json: Codec<JsonValue> = { convert: convertJson };

function convertJson(input: unknown, context: Context): unknown {
  switch (kindOf(input)) {
    case "null":
    case "boolean":
      return input;
    case "number":
      return checkNumber(input, context);
    case "string":
      return checkString(input, context);
    case "array":
      return convertItems(input, context, [], convertJson);
    case "object":
      return convertMembers(input, context, convertJson);
    default:
      // A mapped type, which is written as it stands, may hold these.
      if (context.writing && input instanceof Date) return input.toJSON();
      throw context.mismatch("a JSON value", input);
  }
}

/** Converts an array: its first items with `head`, and the others with `tail`. */
export function convertItems(input: unknown, context: Context, head: readonly Convert[], tail: Convert): unknown[] {
  if (!Array.isArray(input)) throw context.mismatch("an array", input);
  const depth = context.enter();
  let output: unknown[] | undefined;
  for (let index = 0; index < input.length; index++) {
    context.path[depth] = index;
    const item: unknown = input[index];
    const converted = (index < head.length ? head[index]! : tail)(item, context);
    if (converted !== item) output ??= input.slice(0, index);
    if (converted !== undefined) output?.push(converted);
  }
  context.depth = depth;
  return output ?? input;
}

/** Converts an object whose members are all alike. */
export function convertMembers(
  input: unknown,
  context: Context,
  convert: Convert,
  key: Convert = checkString,
): Members {
  const object = context.object(input);
  const depth = context.enter();
  let output: Members | undefined;
  for (const name in object) {
    context.path[depth] = name;
    const item = object[name];
    const newName = key(name, context) as string;
    const mayBeLeftOut = item === null && context.nullsFrom !== undefined;
    const converted = mayBeLeftOut ? convertNullEntry(convert, context) : item === undefined ? item : convert(item, context);
    if (converted !== item || converted === undefined || newName !== name) output ??= membersBefore(object, name);
    if (output === undefined || converted === undefined) continue;
    if (hasOwn(output, newName)) throw context.refuse("the key is given twice");
    setMember(output, newName, converted);
  }
  context.depth = depth;
  return output ?? object;
}

/** A copy of the members that come before one. */
export function membersBefore(object: Members, stop: string): Members {
  const copy: Members = {};
  for (const name in object) {
    if (name === stop) break;
    setMember(copy, name, object[name]);
  }
  return copy;
}

/** Refuses an object whose text gave a member twice. */
export function checkUnique(input: unknown, context: Context): void {
  const native = context.native;
  if (native !== undefined) {
    native.isUnique ??= !mayRepeatMembers(native.text, native.value);
    if (!native.isUnique) throw new Inexact();
  }
  const repeated = context.repeats?.get(input as object);
  if (repeated !== undefined) throw context.refuse(`the member ${JSON.stringify(repeated)} is given twice`);
}

export function list<T>({ convert }: Codec<T>): Codec<T[]> {
  const head: Convert[] = [];
  return { convert: (input, context) => convertItems(input, context, head, convert) };
}

/** An array whose leading positions have types of their own. With no `tail`, it has no more items than those. */
export function tuple(positions: readonly Codec<unknown>[], tail?: Codec<unknown>, required = 0): Codec<unknown[]> {
  const head = positions.map((position) => position.convert);
  const rest: Convert =
    tail?.convert ??
    ((_, context) => {
      throw context.refuse(`expected at most ${head.length} items`);
    });
  return {
    convert(input, context) {
      const items = convertItems(input, context, head, rest);
      if (items.length < required) throw context.refuse(`expected at least ${required} items, found ${items.length}`);
      return items;
    },
  };
}

/** An object whose members all have one type. `key` checks their names, and gives each its one spelling. */
export function map<T>({ convert }: Codec<T>, key?: Codec<string>): Codec<Members<T>> {
  return { convert: (input, context) => convertMembers(input, context, convert, key?.convert) };
}

export function nullable<T>(inner: Codec<T>): Codec<T | null> {
  return {
    convert: (input, context) => (input === null ? null : inner.convert(input, context)),
    declares: (member) => inner.declares?.(member) === true,
  };
}

/** The inner type for values of the given kinds, and any JSON for the others. */
export function loose(inner: Codec<unknown>, ...kinds: (JsonKind | undefined)[]): Codec<unknown> {
  return {
    convert: (input, context) => (kinds.includes(kindOf(input)) ? inner : json).convert(input, context),
    declares: (member) => inner.declares?.(member) === true,
  };
}

/** Puts off building a codec until its first use, by when every module in an import cycle has loaded. */
export function lazy<T>(build: () => Codec<unknown>): Codec<T> {
  let built: Codec<unknown> | undefined;
  return {
    convert: (input, context) => (built ??= build()).convert(input, context),
    declares: (member) => (built ??= build()).declares?.(member) === true,
  };
}
