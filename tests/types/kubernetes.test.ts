// Programs on a custom resource's types.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fromJsonKennel, type Kennel, stringifyKennel, toJsonKennel } from "../src/kennels/v1.js";

/** Reads a kennel, and checks that the same JSON is written back. */
function kept(given: unknown): Kennel {
  const kennel = fromJsonKennel(structuredClone(given));
  assert.deepEqual(toJsonKennel(kennel), given);
  return kennel;
}

test("one built in code has its kind, and a decoded one gains nothing", () => {
  assert.equal(stringifyKennel({ metadata: {} }), '{"apiVersion":"zoo.example.com/v1","kind":"Kennel","metadata":{}}');
  assert.deepEqual(kept({}), {});
  kept({ apiVersion: "zoo.example.com/v2" });
});

test("another kind is refused", () => {
  for (const other of [{ kind: "Status", spec: 1 }, { apiVersion: "v1", kind: "Kennel" }]) {
    assert.throws(() => fromJsonKennel(other), /expected an object of kind Kennel in zoo.example.com\/v1/);
  }
});

test("nulls are written back until they are filled", () => {
  const kennel = kept({ spec: { heating: null, door: null, toys: { a: null, b: "" }, shifts: [{}, { c: null }] } });
  const spec = kennel.spec ?? assert.fail();
  assert.deepEqual([spec.heating, spec.door.width, spec.toys, spec.shifts], ["", 0, { b: "" }, [{}, {}]]);
  spec.door.width = 2;
  spec.toys = { a: "ball" };
  delete spec.shifts;
  assert.deepEqual(toJsonKennel(kennel), { spec: { heating: null, door: { width: 2 }, toys: { a: "ball" } } });
});

test("an integer-or-string has more than 32 bits", () => {
  assert.equal(kept({ spec: { heating: "True", door: { width: 1 }, size: 3e9 } }).spec?.size, 3e9);
});
