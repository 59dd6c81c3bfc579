// Standard Schema (https://standardschema.dev), by which form and RPC libraries take any validator.

import type { Codec } from "./context.js";
import { DataError } from "./error.js";
import { fromJson, toJson } from "./json.js";

/** The part of version 1 of that interface that a synchronous validator has. */
export interface StandardSchema<T> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => Result<T>;
    /** Never set. It only lets a library infer the type. */
    readonly types?: { readonly input: T; readonly output: T } | undefined;
  };
}

type Result<T> = { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

interface Issue {
  readonly message: string;
  readonly path: readonly (string | number)[];
}

type Check = (json: unknown) => { path: string; message: string }[];

/** It takes parsed JSON. Where a type differs from its JSON, as with bytes, it takes a value of the type too. */
export function standardSchema<T>(codec: Codec<T>, check: Check): StandardSchema<T> {
  const issuesOf = (json: unknown): Issue[] => check(json).map(({ path, message }) => ({ path: steps(path, json), message }));
  const accept = (value: T, json: unknown): Result<T> => {
    const issues = issuesOf(json);
    return issues.length > 0 ? { issues } : { value };
  };
  const validate = (input: unknown): Result<T> => {
    const value = attempt(() => fromJson(codec, input));
    if (!(value instanceof DataError)) return accept(value, input);
    const json = attempt(() => toJson(codec, input as T));
    if (!(json instanceof DataError)) return accept(input as T, json);
    // Decoding stops at its first error, and the schema names them all.
    const issues = issuesOf(input);
    return { issues: issues.length > 0 ? issues : [{ path: value.path, message: value.reason }] };
  };
  return { "~standard": { version: 1, vendor: "schemaweld", validate } };
}

function attempt<T>(convert: () => T): T | DataError {
  try {
    return convert();
  } catch (error) {
    if (error instanceof DataError) return error;
    throw error;
  }
}

/** A JSON Pointer into a value, as member names and array indexes. */
function steps(pointer: string, value: unknown): (string | number)[] {
  return pointer.split("/").slice(1).map((escaped) => {
    const name = escaped.replace(/~1/g, "/").replace(/~0/g, "~");
    const step = Array.isArray(value) ? Number(name) : name;
    value = (value as { [name: string]: unknown } | undefined)?.[name];
    return step;
  });
}
