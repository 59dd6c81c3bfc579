import assert from "node:assert/strict";
import { test } from "node:test";

import { json, lazy, list, map, tuple } from "../src/runtime/containers.js";
import { type Codec, MAX_JSON_DEPTH } from "../src/runtime/context.js";
import { optional, required } from "../src/runtime/fields.js";
import { fromJson, hasUnknown, parse, parseJson, stringify, stringifyJson } from "../src/runtime/json.js";
import { protoInt32, protoMap, protoRecord } from "../src/runtime/protojson.js";
import { kubernetesRecord, record } from "../src/runtime/record.js";
import { double, int64, integer, string } from "../src/runtime/scalars.js";
import { tagged, union } from "../src/runtime/union.js";

type Loose = Record<string, unknown>;

function again<T>(codec: Codec<T>, text: string): string {
  return stringify(codec, parse(codec, text));
}

test("integers keep every digit, or are refused", () => {
  assert.equal(parse(int64, "9007199254740993"), 9007199254740993n);
  assert.equal(parse(int64, "9007199254740993.0"), 9007199254740993n);
  assert.equal(parse(int64, "1e18"), 10n ** 18n);
  assert.equal(parse(int64, "7"), 7);
  assert.throws(() => parse(int64, "9223372036854775808"), /out of range/);
  assert.throws(() => parse(int64, "9007199254740993.5"), /not an exact integer/);
  assert.throws(() => parse(integer, "9007199254740993"), /out of range/);
  assert.throws(() => parse(double, "9007199254740993"), /cannot hold it exactly/);
  assert.throws(() => parse(json, "[1e999]"), /\[0\]: .*out of range/);
  assert.throws(() => stringify(double, NaN), /out of range/);
});

test("the exact parser and printer agree with the native ones on everything else", () => {
  const value = { "a\\": ['"]', "\\\\", 1.5e-7, null, true, {}, []], "": { "é:": false } };
  for (const indent of [0, 2]) {
    const text = JSON.stringify([1, value], undefined, indent).replace("1", "18446744073709551615");
    assert.deepEqual(parseJson(text), [18446744073709551615n, value]);
    assert.equal(stringifyJson(parseJson(text), { indent }), text);
  }
});

test("deep nesting is a clean error", () => {
  const nested = (depth: number, first = "") => `[${first}${"[".repeat(depth - 1)}${"]".repeat(depth)}`;
  parseJson(nested(MAX_JSON_DEPTH));
  for (const text of [nested(MAX_JSON_DEPTH + 1), nested(100_000), nested(100_000, "1e30,")]) {
    assert.throws(() => parseJson(text), { name: "DataError", reason: /levels deep/ });
  }
});

test("errors name the path", () => {
  const codec = record(() => ({ rows: required(list(map(tuple([string], integer)))) }));
  const expected = { message: 'rows[0]["a.b"][1]: expected an integer, found "x"', path: ["rows", 0, "a.b", 1] };
  assert.throws(() => parse(codec, '{"rows":[{"a.b":["k","x"]}]}'), expected);
  assert.throws(() => parse(codec, "{}"), /"rows" is missing/);
  assert.throws(() => parse(string, '"\\ud800"'), /surrogate/);
  assert.throws(() => fromJson(json, { at: new Date() }), /at: expected a JSON value/);
});

test("a Kubernetes null reads as unset, and is written back until the member is set", () => {
  const codec = kubernetesRecord<Loose>(() => ({
    name: optional(string),
    items: required(list(string), { null: "remember" }),
  }));
  const input = Object.freeze({ name: null, items: null });
  const value = fromJson(codec, input);
  assert.equal(JSON.stringify(value), '{"items":[]}');
  assert.deepEqual(JSON.parse(stringify(codec, structuredClone(value))), input);
  assert.deepEqual(JSON.parse(stringify(codec, { ...value, name: "a", items: ["b"] })), { name: "a", items: ["b"] });
  assert.equal(hasUnknown(codec, value), false);
});

test("reserved and inherited names are ordinary data", () => {
  const codec = record<Loose>(() => ({ toString: optional(integer) }));
  const text = '{"$unknown":1,"$$unknown":2,"__proto__":{"toString":3}}';
  const value = parse(codec, text);
  assert.deepEqual(Object.keys(value), ["$$unknown", "$$$unknown", "__proto__"]);
  assert.equal(value.toString, undefined);
  assert.equal(stringify(codec, value), text);
  assert.equal(hasUnknown(list(codec), [value]), true);
});

test("ProtoJSON refuses a member that is given twice", () => {
  const codec = protoRecord(() => ({
    aB: optional(protoInt32, { aliases: ["a_b"] }),
    notes: optional(protoMap(string)),
  }));
  for (const text of ['{"aB":1,"aB" :2}', '{"aB":1,"a_b":2}', '{"notes":{"\\\\":"a","\\u005c":"b"}}']) {
    assert.throws(() => parse(codec, text), /given twice/);
  }
  assert.equal(again(codec, '{"a_b":"1e1","notes":{"k":":\\":"}}'), '{"aB":10,"notes":{"k":":\\":"}}');
  assert.deepEqual(parse(codec, '{"other":1}', { ignoreUnknown: true }), {});
});

test("a tag chooses the variant whose error is reported", () => {
  const sized = record(() => ({ size: required(integer) }));
  const codec = union(() => ({ tag: "kind", object: [tagged(sized, "a"), tagged(map(string), "b")] }));
  assert.throws(() => parse(codec, '{"kind":"a","size":"s"}'), /size: expected an integer/);
  assert.throws(() => parse(codec, '{"kind":"c"}'), /kind: expected one of "a", "b"/);
  assert.equal(again(codec, '{"size":"s"}'), '{"size":"s"}');
});

test("nested unions try each variant once for each value", () => {
  let visits = 0;
  const counted = lazy(() => ({ convert: (input, context) => (visits++, tree.convert(input, context)) }));
  const branch = (name: string) => record(() => ({ next: optional(counted), [name]: required(string) }));
  const tree: Codec<unknown> = union(() => ({ object: [branch("left"), branch("right")] }));
  assert.throws(() => parse(tree, `${'{"next":'.repeat(60)}{}${"}".repeat(60)}`), /fits none of the variants/);
  assert.equal(visits, 120);
});

test("`maxObjects` bounds what is read", () => {
  assert.deepEqual(parse(list(map(integer)), "[{},{}]", { maxObjects: 3 }), [{}, {}]);
  assert.throws(() => parse(list(map(integer)), "[{},{},{}]", { maxObjects: 3 }), /maxObjects/);
});
