// Exact JSON Schema validation, which decoding leaves out: bounds, patterns, `oneOf` and the rest.

import { escapePointer } from "@cfworker/json-schema";

import type { Codec } from "./context.js";
import { DataError } from "./error.js";
import { toJson } from "./json.js";
import { hasOwn } from "./objects.js";
import type { JsonValue } from "./types.js";
import { type StandardSchema, standardSchema } from "./validate-standard.js";
import { type Compile, type Fault, type Rule, Walk } from "./validate-walk.js";

/** One way in which a value breaks its schema. */
export interface Violation {
  /** A JSON Pointer to the part of the value that is wrong. Empty for the whole value. */
  path: string;
  /** What is wrong with it. */
  message: string;
}

/** The validator recurses, so a deeper value is refused before it gets there. */
const MAX_DEPTH = 128;

/** The most characters of paths and messages in one answer. A long name repeats in every path under it. */
const MAX_REPORT = 1 << 24;

/** Gives every way in which a value breaks its schema, in the order of their paths: none if it is valid. */
export interface Validator<T> extends StandardSchema<T> {
  /** Checks a value, as it is written in JSON. */
  (value: T): Violation[];
  /** Checks parsed JSON or YAML, whether or not it decodes as the type. */
  json(json: unknown): Violation[];
}

/** Draft 2020-12 schemas by name, which refer to each other as `#/$defs/name`. */
export interface Schemas {
  readonly [name: string]: JsonValue;
}

/** One schema. It holds those that it refers to, so a bundler keeps only what a validator reaches. */
export interface NamedSchema {
  readonly name: string;
  readonly schema: JsonValue;
  readonly uses?: () => readonly NamedSchema[];
  /** Set if the schema has patterns. The code that matches them is large, and other schemas do without it. */
  readonly matcher?: Compile;
}

/** The {@link NamedSchema.matcher} of each table in which a schema has one. */
const matchers = /* @__PURE__ */ new WeakMap<Schemas, Compile>();

/** Some schemas, and all that they reach. */
export function table(roots: readonly NamedSchema[]): Schemas {
  const reached = new Set(roots);
  for (const each of reached) each.uses?.().forEach((used) => reached.add(used));
  const schemas = Object.fromEntries([...reached].map(({ name, schema }) => [name, schema]));
  for (const { matcher } of reached) if (matcher !== undefined) matchers.set(schemas, matcher);
  return schemas;
}

/** Checks a value against the plain JSON Schema of this name. */
export type Check = (name: string, json: unknown) => Violation[];

/** Gives every violation in a value whose schema needs more than plain JSON Schema, as a custom resource's does. */
export type Verdict = (schemas: Schemas, name: string, json: unknown, check: Check) => Violation[];

const remakers = /* @__PURE__ */ new WeakMap<object, (verdict: Verdict) => unknown>();

/** The same type's validator, with another verdict. */
export function withVerdict<T>(given: Validator<T>, verdict: Verdict): Validator<T> {
  const remake = remakers.get(given);
  if (remake === undefined) throw new TypeError("expected one of this package's own validators");
  return remake(verdict) as Validator<T>;
}

/** A type's validator. A type that only protobuf describes has no schema, and so nothing to violate. */
export function validator<T>(codec: Codec<T>, root?: NamedSchema, verdict?: Verdict): Validator<T> {
  let schemas: Schemas | undefined;
  const json = (input: unknown): Violation[] =>
    root ? check((schemas ??= table([root])), root.name, input, verdict) : [];
  const typed = (value: T): Violation[] => {
    try {
      return root ? json(toJson(codec, value)) : [];
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      return [{ path: error.path.map((step) => `/${escapePointer(String(step))}`).join(""), message: error.reason }];
    }
  };
  remakers.set(typed, (other) => validator(codec, root, other));
  return Object.assign(typed, { json }, standardSchema(codec, json));
}

/** Checks JSON against the named schema of whichever library has it. */
export function checkAmong(libraries: Schemas[], name: string, json: unknown, verdict?: Verdict): Violation[] {
  return check(libraries.find((schemas) => hasOwn(schemas, name)) ?? {}, name, json, verdict);
}

const prepared = new WeakMap<Schemas, Map<string, Rule>>();

/** The schema that a `$ref` names. */
function resolve(schemas: Schemas, reference: string): Rule {
  const rules = prepared.get(schemas) ?? new Map<string, Rule>();
  const name = reference.slice("#/$defs/".length);
  let rule = rules.get(name);
  if (rule === undefined) {
    if (!hasOwn(schemas, name)) throw new Error(`There is no schema "${name}".`);
    rule = plain(schemas[name], -MAX_DEPTH) as Rule;
    prepared.set(schemas, rules.set(name, rule));
  }
  return rule;
}

function check(schemas: Schemas, name: string, json: unknown, verdict: Verdict | undefined): Violation[] {
  const checkPlain: Check = (rule, value) => {
    const walk = new Walk((reference) => resolve(schemas, reference), matchers.get(schemas));
    return report(walk.faults(resolve(schemas, `#/$defs/${rule}`), plain(value, 0)));
  };
  try {
    return verdict === undefined ? checkPlain(name, json) : verdict(schemas, name, json, checkPlain);
  } catch (error) {
    const [reason] = String(error).split("\n");
    return [{ path: "", message: `The value cannot be checked. ${reason}` }];
  }
}

/** Gives each fault its path, in order and without repeats. */
function report(faults: readonly Fault[]): Violation[] {
  const distinct = new Map<string, Violation>();
  const seen = new Set<readonly Fault[]>();
  let room = MAX_REPORT;
  const add = (path: string, message: string): void => {
    distinct.set(`${path}\0${message}`, { path, message });
    room -= path.length + message.length;
  };
  const list = (some: readonly Fault[], path: string): void => {
    if (seen.has(some)) return;
    seen.add(some);
    for (const fault of some) {
      if (room < 0) return add("", "There are more violations than can be listed.");
      if (typeof fault === "string") add(path, fault);
      else list(fault.faults, fault.step === undefined ? path : `${path}/${escapePointer(fault.step)}`);
    }
  };
  list(faults, "");
  return [...distinct.keys()].sort().flatMap((key) => distinct.get(key) ?? []);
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
