// The checks of one place that JSON Schema has no keyword for, apart from CEL rules.

import type { JsonObject, JsonValue } from "../types.js";
import type { Violation } from "../validate.js";
import { fitsFormat } from "./formats.js";
import * as names from "./names.js";
import { isObject, own, type Place, step, violation } from "./structure.js";

/** The most that the keys and values of an object's annotations may take up. */
const MAX_ANNOTATION_BYTES = 256 << 10;

export function* checkPlace(place: Place): Generator<Violation> {
  const { structure, value } = place;
  const { "x-kubernetes-format": format, "x-kubernetes-list-map-keys": keys } = structure.keywords;
  if (typeof value === "string" && format !== undefined && !fitsFormat(format, value)) {
    yield violation(place, "", `${JSON.stringify(value)} is not a valid ${format}`);
  }
  if (Array.isArray(value) && keys !== undefined) yield* uniqueKeys(place, value, keys);
  if (isObject(value) && structure.isResource()) {
    const metadata = isObject(value.metadata) ? value.metadata : {};
    yield* resource(place, value, metadata);
    yield* labelsAndAnnotations(place, metadata);
  }
}

function* uniqueKeys(place: Place, items: JsonValue[], keys: readonly string[]): Generator<Violation> {
  const seen = new Set<string>();
  const spell = (value: JsonValue | undefined): string =>
    typeof value === "string" ? JSON.stringify(value) : String(value);
  for (const [index, item] of items.entries()) {
    if (!isObject(item)) continue;
    const parts = keys
      .filter((name) => own(item, name) !== undefined)
      .map((name) => `${spell(name)}:${spell(item[name])}`);
    const key = `{${parts.join(",")}}`;
    if (seen.has(key)) yield violation(place, `/${index}`, `an earlier item has the key ${key}`);
    seen.add(key);
  }
}

/** A name that is missing is not reported: a client often adds it last. */
function* resource(place: Place, object: JsonObject, metadata: JsonObject): Generator<Violation> {
  const scope = place.structure.keywords["x-kubernetes-scope"];
  const isEmbedded = scope === undefined;
  for (const member of ["apiVersion", "kind"]) {
    const isMissing = typeof object[member] !== "string" || object[member] === "";
    if (isEmbedded && isMissing) yield violation(place, "", `an embedded resource must have \`${member}\``);
  }
  const rules = {
    name: isEmbedded ? names.pathSegment : names.subdomain,
    generateName: isEmbedded ? undefined : names.prefixOf(names.subdomain),
    namespace: scope === "Cluster" ? undefined : names.label,
  };
  for (const [member, rule] of Object.entries(rules)) {
    const text = metadata[member];
    const problem = typeof text === "string" && text !== "" ? rule?.(text) : undefined;
    if (problem !== undefined) yield violation(place, `/metadata/${member}`, problem);
  }
}

function* labelsAndAnnotations(place: Place, metadata: JsonObject): Generator<Violation> {
  const entries = (map: JsonValue | undefined): [string, string][] =>
    Object.entries(isObject(map) ? map : {}).map(([key, value]) => [key, typeof value === "string" ? value : ""]);
  for (const [key, value] of entries(metadata.labels)) {
    const problem = names.qualified(key) ?? names.labelValue(value);
    if (problem !== undefined) yield violation(place, `/metadata/labels${step(key)}`, problem);
  }
  const annotations = entries(metadata.annotations);
  for (const [key] of annotations) {
    const problem = names.qualified(key.toLowerCase());
    if (problem !== undefined) yield violation(place, `/metadata/annotations${step(key)}`, problem);
  }
  if (new TextEncoder().encode(annotations.flat().join("")).length > MAX_ANNOTATION_BYTES) {
    yield violation(place, "/metadata/annotations", "must take up at most 256 KiB");
  }
}
