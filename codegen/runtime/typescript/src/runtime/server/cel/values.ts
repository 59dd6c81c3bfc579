// JSON as a rule sees it, with the types that its schema gives.

import { celList, celMap, type CelValue } from "@bufbuild/cel";
import { DurationSchema, TimestampSchema } from "@bufbuild/protobuf/wkt";
import { create } from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";
import { base64Decode } from "@bufbuild/protobuf/wire";

import { parseGoDuration } from "../../go-duration.js";
import { parseInstant } from "../../rfc3339.js";
import type { JsonObject, JsonValue } from "../../types.js";
import { fitsFormat, looseDuration } from "../formats.js";
import type { Structure } from "../structure.js";

const RESERVED =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

export function convert(structure: Structure | undefined, json: JsonValue): CelValue {
  if (json === null || typeof json === "boolean") return json;
  if (typeof json === "string") return formatted(structure?.keywords["x-kubernetes-format"], json) ?? json;
  if (typeof json !== "object") {
    const isDouble = [structure?.keywords.type].flat().includes("number") || !Number.isInteger(Number(json));
    return isDouble ? Number(json) : BigInt(json);
  }
  if (!Array.isArray(json)) return object(structure, json);
  const items = structure?.items();
  return celList(json.map((item) => convert(items, item)));
}

function formatted(format: string | undefined, text: string): CelValue | undefined {
  if (format === "byte") return fitsFormat(format, text) ? base64Decode(text) : undefined;
  if (format === "date") return formatted("date-time", `${text}T00:00:00Z`);
  const instant = format === "date-time" ? parseInstant(text.toUpperCase()) : undefined;
  if (instant !== undefined) {
    return reflect(TimestampSchema, create(TimestampSchema, { seconds: BigInt(instant.seconds), nanos: instant.nanos }));
  }
  const nanos = format === "duration" ? (parseGoDuration(text) ?? looseDuration(text)) : undefined;
  if (nanos === undefined) return undefined;
  const parts = { seconds: nanos / 1_000_000_000n, nanos: Number(nanos % 1_000_000_000n) };
  return reflect(DurationSchema, create(DurationSchema, parts));
}

function object(structure: Structure | undefined, members: JsonObject): CelValue {
  const entries = new Map<string, CelValue>();
  for (const [name, member] of Object.entries(members)) {
    if (member === undefined) continue;
    const value = convert(structure?.member(name), member);
    if (structure?.property(name) === undefined) {
      entries.set(name, value);
    } else if (member !== null) {
      // A reserved word is reached both as `namespace` and as `__namespace__`.
      if (RESERVED.test(name)) entries.set(`__${name}__`, value);
      entries.set(escape(name), value);
    }
  }
  return celMap(entries);
}

/** The identifier by which a rule reaches a declared member. */
function escape(name: string): string {
  const words: { readonly [sign: string]: string } = { __: "underscores", ".": "dot", "-": "dash", "/": "slash" };
  return name.replace(/__|[./-]/g, (sign) => `__${words[sign]}__`);
}
