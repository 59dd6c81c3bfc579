// What an API server does with a custom resource, beyond JSON Schema.
//
// It prunes and defaults the value, checks its schema, and then checks formats, list keys, names and CEL rules.

import type { JsonValue } from "../types.js";
import type { Check, Schemas, Violation } from "../validate.js";
import { checkPlace } from "./checks.js";
import { prepare } from "./prepare.js";
import { type Place, Structure } from "./structure.js";

/** Checks the CEL rules at these places. `isSound` says that nothing else is wrong with the value. */
export type CheckRules = (places: readonly Place[], isSound: boolean) => Violation[];

/** A value whose schema is no part of a CustomResourceDefinition gets only `check`, which is plain JSON Schema. */
export function verdict(
  schemas: Schemas,
  name: string,
  json: unknown,
  check: Check,
  checkRules?: CheckRules,
): Violation[] {
  const structure = new Structure(schemas, { $ref: `#/$defs/${name}` });
  if (!structure.isStructural()) {
    // A type that stands in several places is valid if it is in one of them.
    const each = structure.sharedPlaces().map((place) => verdict(schemas, place, json, check, checkRules));
    return each.sort((left, right) => left.length - right.length)[0] ?? check(name, json);
  }
  const prepared = prepare(structure, json as JsonValue);
  const places = structure.places(prepared);
  const violations = check(name, prepared).concat(places.flatMap((place) => [...checkPlace(place)]));
  const all = violations.concat(checkRules?.(places, violations.length === 0) ?? []);
  return all.sort((left, right) => Number(left.path > right.path) - Number(left.path < right.path));
}
