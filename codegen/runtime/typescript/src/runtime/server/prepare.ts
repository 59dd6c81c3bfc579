// What an API server does to a value before it checks it.

import type { JsonObject, JsonValue } from "../types.js";
import { isObject, own, type Structure } from "./structure.js";

/** A copy without the members that the schema does not declare or does not let be `null`, and with its defaults. */
export function prepare(structure: Structure, given: JsonValue | undefined): JsonValue {
  const { nullable, default: fallback = null } = structure.keywords;
  const value = given === null && nullable === true ? null : (given ?? fallback);
  if (isObject(value)) return prepareObject(structure, value);
  const items = structure.items();
  return Array.isArray(value) && items !== undefined ? value.map((item) => prepare(items, item)) : value;
}

function prepareObject(structure: Structure, object: JsonObject): JsonObject {
  const { keywords } = structure;
  const keepsUnknown =
    keywords["x-kubernetes-preserve-unknown-fields"] === true || typeof keywords.additionalProperties === "boolean";
  const members: [string, JsonValue][] = [];
  for (const name of new Set([...Object.keys(object), ...Object.keys(keywords.properties ?? {})])) {
    const given = own(object, name);
    const schema = structure.member(name);
    if (name === "metadata" && structure.isResource()) {
      if (given !== undefined && given !== null) members.push([name, clearNullEntries(given)]);
    } else if (schema !== undefined) {
      const member = prepare(schema, given);
      if (member !== null || (given === null && schema.keywords.nullable === true)) members.push([name, member]);
    } else if (keepsUnknown && given !== undefined) {
      members.push([name, given]);
    }
  }
  return Object.fromEntries(members);
}

/** Go reads `null` as an empty string in a label or an annotation. */
function clearNullEntries(metadata: JsonValue): JsonValue {
  if (!isObject(metadata)) return metadata;
  const cleared = { ...metadata };
  for (const name of ["labels", "annotations"]) {
    const map = metadata[name];
    if (isObject(map)) cleared[name] = Object.fromEntries(Object.entries(map).map(([key, text]) => [key, text ?? ""]));
  }
  return cleared;
}
