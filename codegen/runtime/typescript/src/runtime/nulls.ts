// The `null`s in Kubernetes' JSON that a value has no room for: in a required member, and in a map.

import { type Context, type Convert, kindOf } from "./context.js";
import { DataError, type Path } from "./error.js";
import { type Members, setMember } from "./objects.js";

/** The emptiest value of a type, which stands in for `null` in a required member. */
export function standIn(convert: Convert, context: Context): unknown {
  const { depth, fillsRequired, writing } = context;
  try {
    [context.fillsRequired, context.writing] = [true, false];
    for (const empty of [[], 0, "", false, {}, "0s"]) {
      const value = attempt(convert, empty, context);
      if (value !== undefined) return value;
    }
  } finally {
    [context.depth, context.fillsRequired, context.writing] = [depth, fillsRequired, writing];
  }
  return convert(null, context);
}

/** Whether a required member still has the value that stood in for `null`. */
export function isStandIn(value: unknown, convert: Convert, context: Context): boolean {
  const spell = (each: unknown): string =>
    JSON.stringify(each, (_, part: unknown) => (typeof part === "bigint" ? `${part}` : part));
  return spell(value) === spell(standIn(convert, context));
}

/** Converts the `null` in a map's entry. If the type has no room for it, it is left out and its place is noted. */
export function convertNullEntry(convert: Convert, context: Context): unknown {
  const value = attempt(convert, null, context);
  if (value === undefined) (context.nullEntries ??= []).push(context.path.slice(context.nullsFrom, context.depth));
  return value;
}

function attempt(convert: Convert, input: unknown, context: Context): unknown {
  const { depth, nullsFrom, nullEntries } = context;
  try {
    return convert(input, context);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    [context.depth, context.nullsFrom, context.nullEntries] = [depth, nullsFrom, nullEntries];
    return undefined;
  }
}

/** Puts `null` back at each place whose key is still absent. What is inside `output` is copied, not changed. */
export function restoreNullEntries(output: Members, places: readonly Path[]): void {
  const copies = new Set<unknown>([output]);
  const copy = (holder: Members | undefined, step: string | number): Members | undefined => {
    const part = holder?.[step];
    if (holder === undefined || (kindOf(part) !== "object" && kindOf(part) !== "array")) return undefined;
    if (!copies.has(part)) setMember(holder, String(step), Array.isArray(part) ? [...part] : { ...(part as Members) });
    copies.add(holder[step]);
    return holder[step] as Members;
  };
  for (const place of places) {
    const [holder, key] = [place.slice(0, -1).reduce(copy, output), String(place[place.length - 1])];
    const isAbsent = holder !== undefined && Object.getOwnPropertyDescriptor(holder, key)?.value === undefined;
    if (isAbsent) setMember(holder, key, null);
  }
}
