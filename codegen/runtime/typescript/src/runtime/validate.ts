// Exact JSON Schema validation, which decoding leaves out: bounds, patterns, `oneOf` and the rest.

import { escapePointer, type OutputUnit, type Schema, validate } from "@cfworker/json-schema";

import type { Codec } from "./context.js";
import { DataError } from "./error.js";
import { toJson } from "./json.js";
import type { JsonValue } from "./types.js";

/** One way in which a value breaks its schema. */
export interface Violation {
  /** A JSON Pointer to the part of the value that is wrong. Empty for the whole value. */
  path: string;
  /** What is wrong with it. */
  message: string;
}

/** The validator recurses, so a deeper value is refused before it gets there. */
const MAX_DEPTH = 128;

/** Keywords whose errors only announce the ones that follow them. */
const HEADINGS = new Set([
  "$ref",
  "additionalProperties",
  "allOf",
  "dependentSchemas",
  "if",
  "items",
  "patternProperties",
  "prefixItems",
  "properties",
  "propertyNames",
  "unevaluatedItems",
  "unevaluatedProperties",
]);

/** Gives every way in which a value breaks its schema, in the order of their paths: none if it is valid. */
export interface Validator<T> {
  /** Checks a value, as it is written in JSON. */
  (value: T): Violation[];
  /** Checks parsed JSON or YAML, whether or not it decodes as the type. */
  json(json: unknown): Violation[];
}

/** Draft 2020-12 schemas by name, which refer to each other as `#/$defs/name`. */
export interface Schemas {
  readonly [name: string]: JsonValue;
}

/** A type's validator. A type that only protobuf describes has no schema, and so nothing to violate. */
export function validator<T>(codec: Codec<T>, schemas: Schemas = {}, name?: string): Validator<T> {
  const json = (input: unknown): Violation[] => (name === undefined ? [] : check(schemas, name, input));
  const typed = (value: T): Violation[] => {
    try {
      return name === undefined ? [] : json(toJson(codec, value));
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      return [{ path: error.path.map((step) => `/${escapePointer(String(step))}`).join(""), message: error.reason }];
    }
  };
  return Object.assign(typed, { json });
}

/** Checks JSON against the named schema of whichever library has it. */
export function checkAmong(libraries: Schemas[], name: string, json: unknown): Violation[] {
  return check(libraries.find((schemas) => Object.hasOwn(schemas, name)) ?? {}, name, json);
}

type Lookup = Record<string, Schema | boolean>;

const lookups = new WeakMap<Schemas, Lookup>();

function lookup(schemas: Schemas): Lookup {
  const prepare = ([name, schema]: [string, JsonValue]) => [`#/$defs/${name}`, plain(schema, -MAX_DEPTH)];
  const found = lookups.get(schemas) ?? (Object.fromEntries(Object.entries(schemas).map(prepare)) as Lookup);
  lookups.set(schemas, found);
  return found;
}

function check(schemas: Schemas, name: string, json: unknown): Violation[] {
  try {
    const { errors } = validate(plain(json, 0), { $ref: `#/$defs/${name}` }, "2020-12", lookup(schemas), false);
    const distinct = new Map(explain(errors).map((each) => [`${each.path}\0${each.message}`, each]));
    return [...distinct.keys()].sort().flatMap((key) => distinct.get(key) ?? []);
  } catch (error) {
    const [reason] = String(error).split("\n");
    return [{ path: "", message: `The value cannot be checked. ${reason}` }];
  }
}

/** A copy that the validator can take: no `bigint`, and no `undefined` members. */
function plain(value: unknown, depth: number): unknown {
  if (typeof value === "bigint") return value < 0n ? -roundToOdd(-value) : roundToOdd(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MAX_DEPTH) throw new RangeError(`It is nested more than ${MAX_DEPTH} levels deep.`);
  if (Array.isArray(value)) return value.map((item) => plain(item, depth + 1));
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([name, member]) => [name, plain(member, depth + 1)]));
}

/** Unlike the nearest double, this never lands on a round bound such as 2^53 from either side of it. */
function roundToOdd(value: bigint): number {
  const shift = BigInt(Math.max(0, value.toString(2).length - 53));
  const kept = value >> shift;
  return Number(kept << shift === value ? value : (kept | 1n) << shift);
}

/** The violations in a list of errors, in which each error is followed by its causes. */
function explain(errors: OutputUnit[]): Violation[] {
  const violations: Violation[] = [];
  for (let at = 0; at < errors.length; at++) {
    const error = errors[at] as OutputUnit;
    if (HEADINGS.has(error.keyword)) continue;
    const branches = error.keyword === "anyOf" || error.keyword === "oneOf" ? alternatives(errors, at) : [];
    at += branches.reduce((count, branch) => count + branch.length, 0);

    // When a value fits no alternative but was plainly meant for one, that one's violations are the news.
    const meant = branches.filter((branch) => !branch.some((each) => rulesOut(each, error.instanceLocation)));
    const fitsSeveral = error.keyword === "oneOf" && !error.error.includes("(0 matches)");
    if (meant.length === 1 && !fitsSeveral) {
      for (const violation of explain(meant.flat())) violations.push(violation);
    } else {
      const message = error.keyword === "false" ? "No value is allowed here." : error.error;
      violations.push({ path: decodeURIComponent(error.instanceLocation.slice(1)), message });
    }
  }
  return violations;
}

/** The causes of the `anyOf` or `oneOf` error at `start`, for each alternative that failed. */
function alternatives(errors: OutputUnit[], start: number): OutputUnit[][] {
  const prefix = `${(errors[start] as OutputUnit).keywordLocation}/`;
  const branches = new Map<string, OutputUnit[]>();
  let branch = "";
  for (let at = start + 1; at < errors.length; at++) {
    const error = errors[at] as OutputUnit;
    // The error of a `false` schema has no keyword location, so it stays with the one before it.
    if (error.keyword !== "false") {
      if (!error.keywordLocation.startsWith(prefix)) break;
      branch = error.keywordLocation.slice(prefix.length).replace(/\/.*/s, "");
    }
    if (!branches.has(branch)) branches.set(branch, []);
    branches.get(branch)?.push(error);
  }
  return [...branches.values()];
}

/** Whether an error shows that the value at `location` is of another kind, or has another tag. */
function rulesOut(error: OutputUnit, location: string): boolean {
  const depth = error.instanceLocation.slice(location.length).split("/").length - 1;
  return error.keyword === "type" ? depth === 0 : (error.keyword === "const" || error.keyword === "enum") && depth === 1;
}
