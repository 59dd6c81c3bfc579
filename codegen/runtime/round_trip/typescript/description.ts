// Reads `types.jsonl`, which says what the schemas say of each type.

import { readFileSync } from "node:fs";

import { type JsonValue, parseJson } from "../src/runtime/index.js";

/** A type's id, or a type made of others. */
export type Type = string | { list: Type } | { map: [string, Type] } | { either: [Type, Type] };

/** One of a type's values, members or variants. */
export interface Part {
  json?: JsonValue;
  wire?: [number, string];
  zero?: true;
  name?: string;
  of?: Type;
  tags?: JsonValue[];
  minimal?: true;
  ambiguous?: true;
  required?: true;
  nonzero?: true;
  beside?: true;
  null?: true;
  oneof?: string;
  number?: number;
  within?: number[];
  packed?: true;
  group?: true;
  item?: true;
}

export interface Description {
  type: string;
  kind: "values" | "choice" | "object" | "tuple" | "bare";
  tag?: string;
  message?: true;
  envelope?: { members: { [name: string]: string }; before: string; after: string };
  parts: Part[];
}

const types = new Map<string, Description>();
let parts: Part[] = [];
for (const line of readFileSync(new URL("../../tests/types.jsonl", import.meta.url), "utf8").split("\n")) {
  if (line.startsWith(" ")) {
    parts.push(parseJson(line) as Part);
  } else if (line.trim() !== "") {
    const head = JSON.parse(line) as Description;
    parts = [];
    types.set(head.type, { ...head, parts });
  }
}

export function describe(id: string): Description {
  const description = types.get(id);
  if (description === undefined) throw new Error(`types.jsonl does not describe ${id}`);
  return description;
}
