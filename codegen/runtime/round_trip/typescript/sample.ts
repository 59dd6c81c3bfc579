// Builds sample values, in both formats at once, from a type's description.

import type { JsonValue } from "../src/runtime/index.js";
import { type Description, describe, type Part, type Type } from "./description.js";
import { DELIMITED, field, type Item, member } from "./wire.js";

const RANDOM_SAMPLES = 8;
/** Below this many records and variants, values are minimal. */
const MAX_DEPTH = 4;

/** One value of a type, as each format must write it. */
export interface Sample {
  /** Which sample it is, for a failure's message. */
  name: string;
  json: JsonValue;
  /** Its protobuf encoding in hexadecimal, if it is a message. */
  bytes: string;
  /** It has something that the wire has no place for. */
  jsonOnly: boolean;
  /** It fits several variants of a union, so it may decode with unknown members. */
  ambiguous: boolean;
}

interface Built {
  json: JsonValue;
  items: Item[];
}

/** How to build one part of a sample. Its seed comes from the names on the way to it. */
interface Plan {
  /** A number is the index of the only part to set. */
  fill: "minimal" | "full" | "random" | number;
  seed: number;
  depth: number;
  nonzero: boolean;
  /** What is true of the whole sample, noted as its parts are built. */
  notes: Pick<Sample, "jsonOnly" | "ambiguous">;
}

/** A minimal value, a full one, one for each member, variant or constant, and some random ones. */
export function samples(id: string): Sample[] {
  const description = describe(id);
  const sample = (name: string, fill: Plan["fill"]): Sample => {
    const notes = { jsonOnly: false, ambiguous: false };
    const { json, items } = named(description, { fill, seed: hash(hash(1, id), name), depth: 0, nonzero: false, notes });
    return { name, json, bytes: items[0]?.[1] ?? "", ...notes };
  };
  return [
    sample("minimal", "minimal"),
    sample("full", "full"),
    ...description.parts.map((part, index) => sample(`only ${part.name ?? String(part.json)}`, index)),
    ...Array.from({ length: RANDOM_SAMPLES }, (_, number) => sample(`random ${number}`, "random")),
  ];
}

/** A message's sample with the members that its envelope carries, and the whole envelope's bytes. */
export function enveloped(id: string, sample: Sample): Sample {
  const { members = {}, before = "", after = "" } = describe(id).envelope ?? {};
  const json = isObject(sample.json) ? { ...sample.json, ...members } : sample.json;
  return { ...sample, json, bytes: before + field(2, [DELIMITED, sample.bytes]) + after };
}

function isObject(json: JsonValue): json is { [name: string]: JsonValue } {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

/** FNV-1a, with the high bits folded down. */
function hash(seed: number, name: string): number {
  const hashed = Buffer.from(name).reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), seed);
  return Math.imul(hashed ^ (hashed >>> 15), 0x2c1b3c6d);
}

function roll(plan: Plan, name: string, sides: number): number {
  return (hash(plan.seed, name) >>> 8) % sides;
}

function step(plan: Plan, name: string): Plan {
  return { ...plan, seed: hash(plan.seed, name), nonzero: false };
}

function down(plan: Plan, name: string, nonzero: boolean): Plan {
  const fill = plan.fill === "minimal" || plan.depth >= MAX_DEPTH ? "minimal" : "random";
  return { ...step(plan, name), fill, depth: plan.depth + 1, nonzero };
}

function pick(plan: Plan, parts: Part[]): Part | undefined {
  if (plan.fill === "minimal") return parts.find((part) => part.minimal) ?? parts[0];
  return parts[typeof plan.fill === "number" ? plan.fill : roll(plan, "pick", parts.length)];
}

/** The names of a list's or a map's items. What the sample is about is never empty. */
function positions(plan: Plan): string[] {
  const least = plan.nonzero || (plan.depth === 1 && plan.fill !== "minimal") ? 1 : 0;
  return ["0", "1"].slice(0, plan.fill === "minimal" ? least : Math.max(least, roll(plan, "length", 3)));
}

function build(type: Type, plan: Plan): Built {
  if (typeof type === "string") return named(describe(type), plan);
  if ("map" in type) return map(describe(type.map[0]).parts, type.map[1], plan);
  if ("either" in type) {
    const takesInner = plan.fill !== "minimal" && roll(plan, "either", 4) > 0;
    return build(type.either[takesInner ? 1 : 0], step(plan, "either"));
  }
  const built = positions(plan).map((position) => build(type.list, step(plan, position)));
  return { json: built.map((each) => each.json), items: built.flatMap((each) => each.items) };
}

function named(description: Description, plan: Plan): Built {
  if (description.kind === "choice") return choice(description, plan);
  if (description.kind !== "values") return record(description, plan);
  const usable = description.parts.filter((part) => !(plan.nonzero && part.zero));
  const { json = null, wire } = pick(plan, usable) ?? description.parts[0] ?? {};
  return { json, items: wire ? [wire] : [] };
}

/** `keys` are in the order in which entries are written. */
function map(keys: Part[], type: Type, plan: Plan): Built {
  const chosen = positions(plan).map((position) => roll(plan, position, keys.length));
  const entries: [string, JsonValue][] = [];
  const items: Item[] = [];
  for (const key of keys.filter((_, index) => chosen.includes(index))) {
    const value = build(type, step(plan, String(key.json)));
    entries.push([String(key.json), value.json]);
    items.push([DELIMITED, member({}, 1, key.wire ? [key.wire] : []) + member({}, 2, value.items)]);
  }
  return { json: Object.fromEntries(entries), items };
}

function choice({ tag = "", parts }: Description, plan: Plan): Built {
  const { name = "", of = "", tags = [], ambiguous = false } = pick(plan, parts) ?? {};
  const { json, items } = build(of, down(plan, name, plan.nonzero));
  plan.notes.ambiguous ||= ambiguous;
  const [first] = tags;
  const needsTag = isObject(json) && first !== undefined && !tags.some((each) => each === json[tag]);
  return { json: needsTag ? { ...json, [tag]: first } : json, items };
}

/** The parts of a record that a sample sets. */
function members({ kind, parts }: Description, plan: Plan): Part[] {
  const { fill } = plan;
  if (kind === "tuple") {
    const lengths = { minimal: 0, full: parts.length, random: roll(plan, "length", parts.length + 1) };
    const length = typeof fill === "number" ? fill + 1 : lengths[fill];
    return parts.filter((part, index) => index < length || part.required);
  }
  // Half of the members at the top, and about two in each record below it.
  const odds = plan.depth === 0 ? 2 : Math.max(2, parts.length >> 1);
  const oneofs = new Set<string | undefined>();
  return parts.filter((part, index) => {
    const wanted = fill === "full" || fill === index || (fill === "random" && roll(plan, part.name ?? "", odds) === 0);
    const isSet = part.required ?? (wanted && !oneofs.has(part.oneof));
    if (isSet && part.oneof !== undefined) oneofs.add(part.oneof);
    return isSet;
  });
}

function record(description: Description, plan: Plan): Built {
  const set = new Set(members(description, plan));
  const entries: [string, JsonValue][] = [];
  // The bytes of the message and of those embedded in it, by the numbers that lead to them.
  const messages = new Map<string, string>();
  for (const part of description.parts) {
    const { name = "", of, number, within = [] } = part;
    let items: Item[] = [];
    if (of === undefined) {
      items = [[DELIMITED, messages.get([...within, number].join()) ?? ""]];
    } else if (set.has(part) && part.null && plan.fill === "random" && roll(step(plan, name), "null", 8) === 0) {
      plan.notes.jsonOnly = true;
      entries.push([name, null]);
    } else if (set.has(part)) {
      const built = build(of, down(plan, name, part.nonzero ?? false));
      plan.notes.jsonOnly ||= number === undefined;
      if (!part.beside) entries.push([name, built.json]);
      items = built.items;
    }
    if (number !== undefined) messages.set(within.join(), (messages.get(within.join()) ?? "") + member(part, number, items));
  }
  const values = entries.map(([, json]) => json);
  const array = description.kind === "bare" ? (values[0] ?? null) : values;
  const json = description.kind === "object" ? Object.fromEntries(entries) : array;
  return { json, items: [[DELIMITED, messages.get("") ?? ""]] };
}
