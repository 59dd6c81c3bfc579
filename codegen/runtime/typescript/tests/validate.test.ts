import assert from "node:assert/strict";
import { test } from "node:test";

import { json } from "../src/runtime/containers.js";
import type { Codec } from "../src/runtime/context.js";
import { matcher } from "../src/runtime/pattern.js";
import { bytes, integer } from "../src/runtime/scalars.js";
import { type Schemas, type Validator, validator as validatorOf } from "../src/runtime/validate.js";

function validator<T>(codec: Codec<T>, all: Schemas, name: string): Validator<T> {
  const uses = () => Object.entries(all).map(([other, schema]) => ({ name: other, schema }));
  return validatorOf(codec, { name, schema: all[name] ?? true, uses, matcher });
}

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
  assert.deepEqual(validatorOf(integer).json("text"), []);
});

void test("a recursive schema is applied once to each value", () => {
  const args = (name: string) => ({ items: { $ref: `#/$defs/${name}` } });
  const v = { minimum: 0 };
  const recursive: Schemas = {
    tagged: {
      oneOf: [
        { properties: { args: args("tagged"), op: { const: "and" } } },
        { properties: { args: args("tagged"), op: { const: "not" } } },
        { properties: { op: { const: "lit" }, v } },
      ],
    },
    twice: { allOf: [{ properties: { args: args("twice") } }, { properties: { args: args("twice"), v } }] },
    closed: {
      properties: { op: true, v },
      anyOf: [{ properties: { args: args("closed") } }, { properties: { args: args("closed") } }],
      unevaluatedProperties: false,
    },
  };
  const nested = (leaf: number, depth = 60): unknown =>
    depth === 0 ? { op: "lit", v: leaf } : { op: "not", args: [nested(leaf, depth - 1)] };
  const leafPath = `${"/args/0".repeat(60)}/v`;
  for (const [name, expected] of Object.entries({ tagged: [leafPath], twice: [leafPath], closed: ["", "/args"] })) {
    const check = validator(json, recursive, name);
    assert.deepEqual(check.json(nested(1)), [], name);
    assert.deepEqual(check.json(nested(-1)).map(({ path }) => path), expected, name);
  }
});

void test("long lists, many violations and ambiguous patterns all end", () => {
  const check = (schema: Schemas[string], input: unknown) => validator(json, { schema }, "schema").json(input);
  const objects = Array.from({ length: 50_000 }, (_, id) => ({ id, on: true }));
  assert.deepEqual(check({ uniqueItems: true }, [...objects, { on: true, id: 7 }]), [
    { path: "", message: "Duplicate items at indexes 7 and 50000." },
  ]);
  assert.equal(check({ items: { items: false } }, [Array.from({ length: 150_000 }, () => 0)]).length, 150_000);
  assert.deepEqual(check({ pattern: "^([a-z]+-?)+$" }, `${"a".repeat(99)}!`), [
    { path: "", message: "String does not match pattern." },
  ]);
  const [first] = check({ additionalProperties: { items: false } }, { ["k".repeat(100_000)]: objects });
  assert.deepEqual(first, { path: "", message: "There are more violations than can be listed." });
});

void test("a validator is a Standard Schema", () => {
  const { validate } = validator(json, schemas, "order")["~standard"];
  assert.deepEqual(validate({ pets: ["a"] }), { value: { pets: ["a"] } });
  const { issues = [] } = validate({ "a/b é": 0, pets: ["a", { kind: "cat", lives: 10 }] });
  assert.deepEqual(issues.map(({ path }) => path), [["a/b é"], ["pets", 1, "lives"]]);

  const unchecked = validatorOf(bytes)["~standard"];
  for (const input of ["AQ==", Uint8Array.of(1)]) assert.deepEqual(unchecked.validate(input), { value: Uint8Array.of(1) });
  assert.equal(unchecked.validate(1).issues?.length, 1);
});
