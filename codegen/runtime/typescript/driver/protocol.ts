// The driver's requests and replies: one JSON object a line.

import { createInterface } from "node:readline";

import type { Codec, JsonOptions } from "../src/runtime/context.js";
import { DataError } from "../src/runtime/error.js";
import { parse, parseJson, stringify, toJson } from "../src/runtime/json.js";
import type { JsonValue } from "../src/runtime/types.js";

/** A type that the driver answers to, with a pair of functions for each format that it has. */
export interface Entry {
  readonly name: string;
  /** The file that `#` or an undotted key belongs to. */
  readonly input?: string;
  /** The rule that `validate` checks it against. */
  readonly schema?: string;
  readonly json: Codec<unknown>;
  decode?(bytes: Uint8Array): unknown;
  encode?(value: unknown): Uint8Array;
  unwrap?(bytes: Uint8Array): unknown;
  wrap?(value: unknown): Uint8Array;
}

/** Gives rows one type. The checker refuses a long array whose items each have their own. */
export function entry(row: Entry): Entry {
  return row;
}

export interface Catalog {
  readonly types: readonly Entry[];
  readonly options: JsonOptions;
  readonly validateAt?: (rule: string, json: JsonValue) => readonly { path: string; message: string }[];
}

export interface Request {
  readonly type: string;
  readonly input?: string | null;
  readonly from: string;
  readonly to: string;
  readonly data: string;
  readonly validate?: boolean;
}

export type Reply = { ok: string } | { error: string } | { unsupported: string };

interface Format {
  read(data: string): unknown;
  write(value: unknown): string;
}

export function answer({ types, options, validateAt }: Catalog, request: Request): Reply {
  const entry = find(types, request);
  if (entry === undefined) return { unsupported: `no such type: ${request.type}` };
  const [from, to] = [formatOf(entry, request.from, options), formatOf(entry, request.to, options)];
  if (from === undefined || to === undefined) {
    return { unsupported: `${entry.name} has no such format: ${from === undefined ? request.from : request.to}` };
  }
  try {
    const value = from.read(request.data);
    if (request.validate === true && entry.schema !== undefined && validateAt !== undefined) {
      const json = request.from === "json" ? parseJson(request.data) : toJson(entry.json, value, options);
      const violations = validateAt(entry.schema, json).map(({ path, message }) => `${path || "/"}: ${message}`);
      if (violations.length > 0) return { error: violations.join("; ") };
    }
    return { ok: to.write(value) };
  } catch (error) {
    if (error instanceof DataError) return { error: error.message };
    throw error;
  }
}

function find(types: readonly Entry[], { type, input }: Request): Entry | undefined {
  const named = types.filter((entry) => entry.name === type);
  if (input === undefined || input === null) return named[0];
  const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
  return (
    named.find((entry) => entry.input === input) ??
    named.find((entry) => entry.input === undefined || fileName(entry.input) === fileName(input))
  );
}

function formatOf(entry: Entry, name: string, options: JsonOptions): Format | undefined {
  if (name === "proto") return binary(entry.decode, entry.encode);
  if (name === "k8s") return binary(entry.unwrap, entry.wrap);
  if (name !== "json") return undefined;
  return { read: (data) => parse(entry.json, data, options), write: (value) => stringify(entry.json, value, options) };
}

function binary(decode: Entry["decode"], encode: Entry["encode"]): Format | undefined {
  if (decode === undefined || encode === undefined) return undefined;
  return {
    read(data) {
      if (!/^[\w+/-]*={0,2}$/.test(data)) throw new DataError("the data is not base64");
      return decode(Buffer.from(data, "base64"));
    },
    write: (value) => Buffer.from(encode(value)).toString("base64"),
  };
}

function parseRequest(line: string): Request | undefined {
  try {
    const request = JSON.parse(line) as Request;
    return [request.type, request.from, request.to, request.data].every((each) => typeof each === "string")
      ? request
      : undefined;
  } catch {
    return undefined;
  }
}

/** Answers each line of standard input. */
export async function serve(convert: (request: Request) => Reply): Promise<void> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === "") continue;
    const request = parseRequest(line);
    const usage = "a request is a JSON object with the strings `type`, `from`, `to` and `data`";
    process.stdout.write(`${JSON.stringify(request === undefined ? { error: usage } : convert(request))}\n`);
  }
}
