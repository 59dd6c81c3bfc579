// The `apiVersion` and `kind` of a Kubernetes object that is not inside another.
//
// One that was built in code is written with them. One that was read without them is written back as it came.

import type { Codec } from "./context.js";
import { DataError } from "./error.js";
import type { Members } from "./objects.js";

/** The `apiVersion` and `kind` of a type. */
export interface ResourceKind {
  readonly apiVersion: string;
  readonly kind: string;
  /** An object of another kind or API group is an error. */
  readonly refusesOthers?: boolean;
  /** It has no protobuf form, and a CustomResourceDefinition describes it. */
  readonly isCustom?: boolean;
}

/** A base whose constructor returns the object that it is given, so that a subclass's fields land on that object. */
class Existing {
  constructor(value: object) {
    return value;
  }
}

/** Marks an object with a private field. It is as hidden as a `WeakSet`, and many times quicker. */
class CameWithoutKind extends Existing {
  readonly #isMarked = true;

  static has(value: object): boolean {
    return #isMarked in value && value.#isMarked;
  }

  static add(value: object): object {
    return CameWithoutKind.has(value) ? value : new CameWithoutKind(value);
  }
}

/** The codec of a record that is a kind of Kubernetes object. */
export function resource<T>(own: ResourceKind, codec: Codec<T>): Codec<T> {
  return {
    ...codec,
    convert(input, context) {
      if (context.depth > 0) return codec.convert(input, context);
      context.inCustomResource = own.isCustom === true;
      const object = context.object(input);
      if (context.writing) return codec.convert(withKind(own, object), context);
      checkKind(own, object);
      return decoded(own, codec.convert(object, context) as object);
    },
  };
}

/** Checks the kind of an object that has just been decoded, and notes if it has none. */
export function decoded<T extends object>(own: ResourceKind, value: T): T {
  checkKind(own, value as Members);
  if (!hasKind(value as Members)) CameWithoutKind.add(value);
  return value;
}

/** The object, with the `apiVersion` and `kind` that it lacks if it was built in code. */
export function withKind<T extends object>({ apiVersion, kind }: ResourceKind, value: T): T {
  const given = value as Members;
  if (hasKind(given) || CameWithoutKind.has(value)) return value;
  const members = { apiVersion: given.apiVersion || apiVersion, kind: given.kind || kind };
  return Object.assign(Object.create(Object.getPrototypeOf(value) as object | null) as T, members, value, members);
}

function hasKind({ apiVersion, kind }: Members): boolean {
  return Boolean(apiVersion) && Boolean(kind);
}

function checkKind(own: ResourceKind, object: Members): void {
  if (own.refusesOthers !== true || (object.apiVersion === undefined && object.kind === undefined)) return;
  for (const member of ["apiVersion", "kind"] as const) {
    const compared = (text: string): string => (member === "kind" ? text : text.slice(0, text.lastIndexOf("/") + 1));
    const text = object[member];
    if (typeof text !== "string" || text === "" || compared(text) === compared(own[member])) continue;
    const expected = `expected an object of kind ${own.kind} in ${own.apiVersion}`;
    throw new DataError(`${expected}, and its ${member} is ${JSON.stringify(text)}`);
  }
}
