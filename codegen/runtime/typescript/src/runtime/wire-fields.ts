// The less common kinds of protobuf field. They are free functions so that bundlers drop those that are unused.

import { DataError } from "./error.js";
import type { Members } from "./objects.js";
import { decode, keep, type Read, type Reader } from "./reader.js";
import { LENGTH, START_GROUP, VARINT } from "./wire.js";
import { encode, type Write, type Writer } from "./writer.js";

/** Refuses the bytes if the whole of them does not supply a `required` field. */
export function requireField(reader: Reader, value: object, property: string, name: string): void {
  if ((value as Members)[property] !== undefined) return;
  const { position } = reader;
  reader.finalChecks.push((root) => {
    // A later value of the same oneof or map key may have replaced the message.
    if ((value as Members)[property] !== undefined || !partsOf(reader, root).has(value)) return;
    throw new DataError(`the message that ends at byte ${position} lacks the required field "${name}"`);
  });
}

const parts = /* @__PURE__ */ new WeakMap<Reader, Set<unknown>>();

/** Every object in what a reader has read. */
function partsOf(reader: Reader, root: unknown): Set<unknown> {
  let found = parts.get(reader);
  if (found !== undefined) return found;
  parts.set(reader, (found = new Set([root])));
  // A set's iterator also visits what is added along the way.
  for (const part of found) {
    for (const item of Object.values(part as object)) {
      if (typeof item === "object" && item !== null && !(item instanceof Uint8Array)) found.add(item);
    }
  }
  return found;
}

/** Unsets the other fields of a oneof: the last on the wire wins. */
export function choose(value: object, oneof: readonly string[], property: string): void {
  for (const other of oneof) if (other !== property && other in value) delete (value as Members)[other];
}

/** The field that a message is in JSON: the first that is set and not zero, or else the first that is set. */
export function chosen<T extends readonly unknown[]>(cases: T): T[number] | undefined {
  const isSome = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  return cases.find(isSome) ?? cases.find((value) => value !== undefined);
}

/** Refuses a value that sets two fields of a oneof, since a reader would keep only one. */
export function checkOneof(writer: Writer, value: object, oneof: readonly string[]): void {
  let first: string | undefined;
  for (const property of oneof) {
    if ((value as Members)[property] === undefined) continue;
    if (first !== undefined) throw writer.refuse(0, `only one of "${first}" and "${property}" may be set`);
    first = property;
  }
}

/** Whether a message is written as the one that no bytes stand for is. */
export function isZero<T>(read: Read<T>, write: Write<T>, value: T): boolean {
  const [bytes, zero] = [encode(write, value), encode(write, decode(read, new Uint8Array()))];
  return bytes.length === zero.length && bytes.every((byte, index) => byte === zero[index]);
}

/** Reads a MessageSet. Each item that is a known extension reaches `read` as an ordinary field. */
export function readMessageSet(reader: Reader, value: object, known: readonly number[], read: () => void): void {
  while (reader.next()) {
    if (!reader.is(1, START_GROUP)) {
      read();
      continue;
    }
    const start = reader.start;
    const { typeId, payload } = scanItem(reader);
    const end = reader.position;
    if (payload === undefined || !known.includes(typeId)) {
      keep(value, reader.input.slice(start, end));
      continue;
    }
    Object.assign(reader, { position: payload, tag: typeId * 8 + LENGTH, wire: LENGTH });
    read();
    reader.position = end;
  }
}

function scanItem(reader: Reader): { typeId: number; payload: number | undefined } {
  let typeId = 0;
  let payload: number | undefined;
  reader.enter(true);
  while (reader.next()) {
    if (reader.is(3, LENGTH)) payload = reader.position;
    if (reader.is(2, VARINT)) typeId = reader.uint32();
    else reader.skip();
  }
  reader.leave();
  return { typeId, payload };
}

/**
 * The values of these properties, in their order.
 *
 * A message with many optional fields comes in many shapes, and then an engine looks each property up in a
 * slow way. Going through the few properties that an object has is quicker than asking for all that it may have.
 * As in JSON, a plain object's properties count only if they are enumerable.
 */
export function gather<T extends object, const Names extends readonly (keyof T & string)[]>(
  value: T,
  names: Names,
): { -readonly [Index in keyof Names]: T[Names[Index] & keyof T] };
export function gather(value: Members, names: readonly string[]): unknown[] {
  const count = names.length;
  // oxlint-disable-next-line unicorn/no-new-array -- The argument is a length, and `Array.from` is far slower.
  const values = new Array<unknown>(count);
  if (value.constructor !== Object) {
    // A class may keep its properties behind getters, which `for` does not visit.
    for (let index = 0; index < count; index++) values[index] = value[names[index]!];
    return values;
  }
  let index = 0;
  for (const name in value) {
    const item = value[name];
    // A decoded message has its properties in the order of `names`.
    while (index < count && names[index] !== name) index++;
    if (index === count) index = names.indexOf(name);
    if (index >= 0) values[index] = item;
    index++;
  }
  return values;
}

/** Writes one extension of a MessageSet. */
export function writeSetItem<T>(writer: Writer, typeId: number, write: Write<T>, value: T): void {
  writer.begin(1, START_GROUP).uint32(2, typeId).message(3, write, value).endGroup();
}

/** A map's entries in the order of their keys' UTF-8 bytes. */
export function byString<T>(map: Members<T>): [string, T][] {
  return sortedKeys(map).map((key) => [key, map[key] as T]);
}

/** A map's keys in the order of their UTF-8 bytes. */
function sortedKeys(map: object): string[] {
  const keys = Object.keys(map);
  // A decoded map is in order already, and `sort` has a large fixed cost.
  for (let index = 1; index < keys.length; index++) {
    if (compareCodePoints(keys[index - 1]!, keys[index]!) > 0) return keys.sort(compareCodePoints);
  }
  return keys;
}

/** `<` compares UTF-16 units, which puts U+10000 and above before U+E000. */
function compareCodePoints(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

/** A map's entries in the order of their 64-bit keys. */
export function byBigInt<T>(map: Members<T>): [bigint, T][] {
  const entries = Object.entries(map).map(([key, item]): [bigint, T] => {
    if (!/^(?:0|-?[1-9]\d*)$/.test(key)) throw new DataError(`the map's key ${JSON.stringify(key)} is not an integer`);
    return [BigInt(key), item];
  });
  return entries.sort(([left], [right]) => (left < right ? -1 : 1));
}

/** A map's entries in the order of their 32-bit keys. */
export function byNumber<T>(map: Members<T>): [number, T][] {
  return byBigInt(map).map(([key, item]) => [Number(key), item]);
}

/** A map's entries, `false` before `true`. */
export function byBoolean<T>(map: Members<T>): [boolean, T][] {
  return byString(map).map(([key, item]) => {
    if (key !== "true" && key !== "false") throw new DataError(`the map's key ${JSON.stringify(key)} is not a boolean`);
    return [key === "true", item];
  });
}
