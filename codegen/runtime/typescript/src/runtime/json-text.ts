// JSON text with exact integers. The native parser and printer are much faster, so these run only
// for the documents that need them.

import { DataError } from "./error.js";
import { hasOwn, setMember } from "./objects.js";
import type { JsonObject, JsonValue } from "./types.js";

const TOKEN = /[[\]{}"]|[^\s[\]{}",:]+/g;
const DECIMAL = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;
const TWO_TO_64 = 18446744073709551616;

/** `JSON.parse`, with a {@link DataError} for bad syntax. */
export function parseNative(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new DataError(`invalid JSON: ${(error as Error).message}`);
  }
}

/** The value of a JSON number, or `undefined` for other text. An integer past 2^53 is a `bigint`. */
export function parseNumber(text: string): number | bigint | undefined {
  const match = DECIMAL.exec(text);
  if (match === null) return undefined;
  const rounded = Number(text);
  const size = Math.abs(rounded);
  if (size <= Number.MAX_SAFE_INTEGER || size === Infinity) return rounded;

  const [, sign = "", whole = "", fraction = "", exponent] = match;
  if (fraction === "" && exponent === undefined) return BigInt(text);
  if (size > TWO_TO_64) return rounded;
  const point = whole.length + Number(exponent ?? 0);
  const digits = (whole + fraction).padEnd(point, "0");
  return /[1-9]/.test(digits.slice(point)) ? rounded : BigInt(sign + digits.slice(0, point));
}

/**
 * Parses text that `JSON.parse` has accepted, without recursion and without rounding integers.
 * Each object that has a member twice is entered in `repeats` with that member's name.
 */
export function parseExact(text: string, repeats: Map<object, string>): JsonValue {
  const root: JsonValue[] = [];
  const outer: (JsonValue[] | JsonObject)[] = [];
  let current: JsonValue[] | JsonObject = root;
  let name: string | undefined;

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match !== null; match = TOKEN.exec(text)) {
    const token = match[0];
    if (token === "]" || token === "}") {
      current = outer.pop() ?? root;
      continue;
    }
    let value: JsonValue;
    if (token === '"') {
      TOKEN.lastIndex = closingQuote(text, match.index) + 1;
      value = JSON.parse(text.slice(match.index, TOKEN.lastIndex)) as string;
    } else {
      value = token === "[" ? [] : token === "{" ? {} : (parseNumber(token) ?? (JSON.parse(token) as boolean | null));
    }

    if (Array.isArray(current)) {
      current.push(value);
    } else if (name === undefined) {
      name = value as string;
    } else {
      if (hasOwn(current, name)) repeats.set(current, name);
      setMember(current, name, value);
      name = undefined;
    }
    if (typeof value === "object" && value !== null) {
      outer.push(current);
      current = value;
    }
  }
  return root[0] ?? null;
}

function closingQuote(text: string, opening: number): number {
  let quote = opening;
  do quote = text.indexOf('"', quote + 1);
  while (isEscaped(text, quote));
  return quote;
}

function isEscaped(text: string, at: number): boolean {
  let before = at - 1;
  while (text[before] === "\\") before--;
  return (at - before) % 2 === 0;
}

/** Whether the text may name more members than its parsed value has. It errs only toward yes. */
export function mayRepeatMembers(text: string, parsed: unknown): boolean {
  let surplus = 0;
  for (let colon = text.indexOf(":"); colon >= 0; colon = text.indexOf(":", colon + 1)) {
    let before = colon - 1;
    while (text.charCodeAt(before) <= 0x20) before--;
    if (text[before] === '"' && !isEscaped(text, before)) surplus++;
  }
  const pending = [parsed];
  while (pending.length > 0) {
    const value = pending.pop();
    const items: unknown[] = Array.isArray(value) ? value : Object.values(value ?? {});
    if (!Array.isArray(value)) surplus -= items.length;
    for (const item of items) if (typeof item === "object") pending.push(item);
  }
  return surplus > 0;
}

/** `JSON.stringify` for a value that may hold a `bigint` or a negative zero. */
export function stringifyExact(value: JsonValue, indent = "", margin = "\n"): string {
  if (typeof value === "bigint") return value.toString();
  if (Object.is(value, -0)) return "-0.0";
  if (typeof value !== "object" || value === null) return JSON.stringify(value);

  const inner = margin + indent;
  const colon = indent === "" ? ":" : ": ";
  const [open, close] = Array.isArray(value) ? ["[", "]"] : ["{", "}"];
  const parts = Array.isArray(value)
    ? value.map((item) => stringifyExact(item, indent, inner))
    : Object.entries(value).map(([name, item]) => JSON.stringify(name) + colon + stringifyExact(item, indent, inner));
  if (indent === "" || parts.length === 0) return open + parts.join(",") + close;
  return open + inner + parts.join(`,${inner}`) + margin + close;
}
