// Kubernetes' sets of managed fields, such as `{"f:spec":{"f:replicas":{}}}`, to and from their text.
//
// Nearly every object has some, and general JSON code takes several times as long over them. Each function
// gives `undefined` for anything that is not a set in Go's own spelling, which is then left to the general code.

import { MAX_JSON_DEPTH } from "./context.js";
import type { JsonObject, JsonValue } from "./types.js";

const OPEN = 0x7b;
const CLOSE = 0x7d;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

/** Whether Go writes a character as itself, or with only a backslash before it. */
function isPlain(code: number): boolean {
  return code >= 0x20 && code < 0x7f && code !== BACKSLASH && code !== 0x26 && code !== 0x3c && code !== 0x3e;
}

/** `.`, or a letter and a colon first. No such name is inherited, or is an index that objects would reorder. */
function isName(name: string): boolean {
  return name.length > 1 ? name.charCodeAt(1) === COLON : name === ".";
}

/** How far {@link parseSet} has come. */
let position = 0;

export function parseFieldSet(text: string): JsonObject | undefined {
  position = 0;
  const set = parseSet(text, 0);
  return position === text.length ? set : undefined;
}

function parseSet(text: string, depth: number): JsonObject | undefined {
  if (depth >= MAX_JSON_DEPTH || text.charCodeAt(position) !== OPEN) return undefined;
  const set: JsonObject = {};
  if (text.charCodeAt(position + 1) === CLOSE) {
    position += 2;
    return set;
  }
  for (let isFirst = true; isFirst || text.charCodeAt(position) === COMMA; isFirst = false) {
    position++;
    const name = parseName(text);
    if (name === undefined || !isName(name) || (!isFirst && name in set)) return undefined;
    const inner = parseSet(text, depth + 1);
    if (inner === undefined) return undefined;
    set[name] = inner;
  }
  return text.charCodeAt(position++) === CLOSE ? set : undefined;
}

/** Reads a quoted name and the colon after it. */
function parseName(text: string): string | undefined {
  if (text.charCodeAt(position) !== QUOTE) return undefined;
  const start = position + 1;
  let end = start;
  let hasQuotes = false;
  for (let code = text.charCodeAt(end); code !== QUOTE; code = text.charCodeAt(++end)) {
    if (isPlain(code)) continue;
    if (code !== BACKSLASH || text.charCodeAt(++end) !== QUOTE) return undefined;
    hasQuotes = true;
  }
  if (text.charCodeAt(end + 1) !== COLON) return undefined;
  position = end + 2;
  const name = text.slice(start, end);
  return hasQuotes ? name.replace(/\\/g, "") : name;
}

export function spellFieldSet(value: JsonValue | undefined, depth = 0): string | undefined {
  if (typeof value !== "object" || value?.constructor !== Object || depth >= MAX_JSON_DEPTH) return undefined;
  let text = "";
  for (const name in value) {
    let hasQuotes = false;
    for (let index = 0; index < name.length; index++) {
      if (!isPlain(name.charCodeAt(index))) return undefined;
      hasQuotes ||= name.charCodeAt(index) === QUOTE;
    }
    const inner = isName(name) ? spellFieldSet((value as JsonObject)[name], depth + 1) : undefined;
    if (inner === undefined) return undefined;
    text += `${text === "" ? '{"' : ',"'}${hasQuotes ? name.replace(/"/g, '\\"') : name}":${inner}`;
  }
  return text === "" ? "{}" : `${text}}`;
}
