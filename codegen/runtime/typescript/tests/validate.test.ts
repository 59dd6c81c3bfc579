import assert from "node:assert/strict";
import { test } from "node:test";

import { json } from "../src/runtime/containers.js";
import { integer } from "../src/runtime/scalars.js";
import { type Schemas, validator } from "../src/runtime/validate.js";

const schemas: Schemas = {
  order: { properties: { "a/b é": { minimum: 1 }, pets: { items: { $ref: "#/$defs/pet" } } } },
  pet: {
    oneOf: [
      { type: "string" },
      { type: "object", properties: { kind: { const: "cat" }, lives: { maximum: 9 }, bark: false } },
      { type: "object", properties: { kind: { const: "dog" } }, required: ["size"] },
    ],
  },
  wide: { minimum: -(2n ** 53n), maximum: 2n ** 63n - 1n },
  nested: { items: { $ref: "#/$defs/nested" } },
};

const paths = (name: string, input: unknown) => validator(json, schemas, name).json(input).map(({ path }) => path);

void test("every violation is reported with its path", () => {
  assert.deepEqual(paths("order", { "a/b é": 0, pets: ["fine", 7] }), ["/a~1b é", "/pets/1"]);
  assert.deepEqual(paths("order", { "a/b é": 1, pets: ["fine"], unset: undefined }), []);
});

void test("the alternative that was meant gives the violations", () => {
  assert.deepEqual(paths("pet", { kind: "cat", lives: 10, bark: true }), ["/bark", "/lives"]);
  assert.deepEqual(paths("pet", { kind: "fish" }), [""]);
  assert.deepEqual(paths("pet", { size: 1 }), [""]);
});

void test("a bigint just past a bound is a violation", () => {
  assert.deepEqual([-(2n ** 53n), 2n ** 63n - 1n].map((each) => paths("wide", each)), [[], []]);
  assert.deepEqual([-(2n ** 53n) - 1n, 2n ** 63n].map((each) => paths("wide", each)), [[""], [""]]);
});

void test("a value that is too deep, or that JSON cannot hold, is a violation and not a crash", () => {
  const endless: unknown[] = [];
  endless.push(endless);
  assert.deepEqual(paths("nested", endless), [""]);
  assert.equal(validator(integer, schemas, "wide")(Number.NaN).length, 1);
});

void test("a type with no schema has nothing to violate", () => {
  assert.deepEqual(validator(integer).json("text"), []);
});
