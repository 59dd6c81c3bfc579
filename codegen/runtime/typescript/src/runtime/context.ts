import { DataError, type Path } from "./error.js";
import type { Members } from "./objects.js";
import type { JsonKind } from "./types.js";

/** How deeply arrays and objects may nest. */
export const MAX_JSON_DEPTH = 127;

/** Checks JSON and turns it into a value, or the reverse. Where the two are alike, it returns its input. */
export type Convert = (input: unknown, context: Context) => unknown;

/** The JSON form of a type. */
export interface Codec<T> {
  readonly convert: Convert;
  /** Whether the type is a record that declares this member. */
  readonly declares?: (member: string) => boolean;
  /** Never set. It ties the codec to its type. */
  readonly type?: T;
}

/**
 * Whether a pattern is found in the text. The time is linear in the text's length. Where lookarounds,
 * back references or huge counts would make it more, the answer is `undefined`.
 */
export type Matcher = (text: string) => boolean | undefined;

/** A protobuf message type, reduced to what the JSON form of `Any` needs. */
export interface RegisteredType {
  readonly json: Codec<unknown>;
  decode(bytes: Uint8Array): unknown;
  encode(value: unknown): Uint8Array;
}

/** The message types that an `Any` may hold, by full name. */
export type Registry = ReadonlyMap<string, RegisteredType>;

/** Options for reading and writing JSON. */
export interface JsonOptions {
  /** Needed to convert an `Any` that holds anything but a well-known type. */
  readonly registry?: Registry;
  /** When reading ProtoJSON, skip unknown members and enum names, which are otherwise refused. */
  readonly ignoreUnknown?: boolean;
  /** When reading, the most objects and arrays to take. It bounds memory, since ProtoJSON's `{}` gains every field. */
  readonly maxObjects?: number;
  /** When writing text, the number of spaces to indent by. Default: all on one line. */
  readonly indent?: number;
}

/** Thrown, and caught by `parse`, when the native parser has lost something that matters. */
export class Inexact extends Error {}

/** The state of one conversion. */
export class Context {
  readonly options: JsonOptions;
  /** Whether values are becoming JSON, rather than the reverse. */
  writing: boolean;
  /** The way to the current value. Entries from {@link depth} on are stale. */
  readonly path: (string | number)[] = [];
  depth = 0;
  /** The text, while the input is what the native parser made of it. */
  native: { readonly text: string; readonly value: unknown; isUnique?: boolean } | undefined;
  /** No string in the input can hold half of a surrogate pair, so none needs to be searched for one. */
  hasWholeStrings = false;
  /** Objects in which the exact parser met a member twice. */
  repeats: Map<object, string> | undefined;
  /** What each union made of each object, so that nested unions try nothing twice. */
  verdicts: Map<Convert, Map<unknown, unknown>> | undefined;
  /** The output holds a number that the native printer would get wrong. */
  needsExactText = false;
  /** Only {@link sawUnknown} is wanted, not the output. */
  isProbe = false;
  sawUnknown = false;
  /** The outermost object is a custom resource, in which an integer-or-string may have more than 32 bits. */
  inCustomResource = false;
  /** The depth of the record at hand, if a map's entry may be `null` in it. */
  nullsFrom: number | undefined;
  /** Where those entries were, from that record. */
  nullEntries: Path[] | undefined;
  /** A record's required members read as `null` if they are missing. */
  fillsRequired = false;
  private objectsLeft: number;

  constructor(options: JsonOptions, writing: boolean) {
    this.options = options;
    this.writing = writing;
    this.objectsLeft = writing ? Infinity : (options.maxObjects ?? Infinity);
  }

  /** Steps into an array or object, and returns the index in {@link path} for its members. */
  enter(): number {
    if (this.depth >= MAX_JSON_DEPTH) throw this.refuse(`nested more than ${MAX_JSON_DEPTH} levels deep`);
    if (this.objectsLeft-- <= 0) throw this.refuse("there are more objects than `maxObjects` allows");
    return this.depth++;
  }

  /** The input, which must be a plain object. */
  object(input: unknown): Members {
    const isObject =
      this.native === undefined
        ? kindOf(input) === "object"
        : typeof input === "object" && input !== null && !Array.isArray(input);
    if (!isObject) throw this.mismatch("an object", input);
    return input as Members;
  }

  /** Notes a number past 2^53, which the native parser may have rounded and the native printer may misspell. */
  wideNumber(): void {
    if (this.native !== undefined) throw new Inexact();
    this.needsExactText = true;
  }

  refuse(reason: string): DataError {
    const path = this.path.slice(0, this.depth);
    return new DataError(reason, path, spell(path));
  }

  mismatch(expected: string, found: unknown): DataError {
    return this.refuse(`expected ${expected}, found ${describe(found)}`);
  }
}

/** A codec whose two directions differ. */
export function twoWay<T>(
  read: (json: unknown, context: Context) => T | undefined,
  write: (value: T, context: Context) => unknown,
): Codec<T> {
  return { convert: (input, context) => (context.writing ? write(input as T, context) : read(input, context)) };
}

/** The kind of JSON that a value is written as, if it is plain data. */
export function kindOf(value: unknown): JsonKind | undefined {
  switch (typeof value) {
    case "string":
      return "string";
    case "boolean":
      return "boolean";
    case "number":
    case "bigint":
      return "number";
    case "object":
      if (value === null) return "null";
      if (Array.isArray(value)) return "array";
      if (Object.getPrototypeOf(value) === Object.prototype) return "object";
      if (value instanceof Uint8Array) return "string";
      return Object.prototype.toString.call(value) === "[object Object]" ? "object" : undefined;
    default:
      return undefined;
  }
}

/** A value, briefly, for an error message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value !== "object" || value === null) return String(value).slice(0, 40);
  if (Array.isArray(value)) return "an array";
  return kindOf(value) === "object" ? "an object" : Object.prototype.toString.call(value);
}

function spell(path: Path): string {
  const steps = path.map((step, index) => {
    if (typeof step === "number" || !/^[\w$@-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
    return index === 0 ? step : `.${step}`;
  });
  return steps.join("");
}
