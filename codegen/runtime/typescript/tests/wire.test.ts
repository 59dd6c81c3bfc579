import assert from "node:assert/strict";
import { test } from "node:test";

import { DataError } from "../src/runtime/error.js";
import { parseFieldSet, spellFieldSet } from "../src/runtime/field-set.js";
import { readRawExtension, writeRawExtension } from "../src/runtime/kubernetes.js";
import { decode, type Reader } from "../src/runtime/reader.js";
import { decoded, withKind } from "../src/runtime/resource.js";
import {
  readListValue,
  readStruct,
  type Struct,
  type Value,
  writeListValue,
  writeStruct,
} from "../src/runtime/struct.js";
import { readEmpty, writeEmpty } from "../src/runtime/well-known.js";
import { isListed } from "../src/runtime/wire-enums.js";
import { byString, gather, requireField } from "../src/runtime/wire-fields.js";
import { encode, type Writer } from "../src/runtime/writer.js";

const fromHex = (text: string) => Buffer.from(text, "hex");
const written = (write: (writer: Writer) => void) => Buffer.from(encode(write, undefined)).toString("hex");

function first<T>(hex: string, read: (reader: Reader) => T): T {
  return decode((reader) => (reader.next(), read(reader)), fromHex(hex));
}

test("64-bit integers have protobuf's bytes, and are numbers while that is exact", () => {
  const samples = [
    ["int64", 300, "08ac02"],
    ["int64", -1, "08ffffffffffffffffff01"],
    ["int64", 2 ** 53 - 1, "08ffffffffffffff0f"],
    ["int64", -(2n ** 63n), "0880808080808080808001"],
    ["uint64", 2n ** 64n - 1n, "08ffffffffffffffffff01"],
    ["sint64", -(2 ** 31) - 1, "088180808010"],
    ["sint64", 2n ** 63n - 1n, "08feffffffffffffffff01"],
    ["fixed64", 2n ** 53n + 1n, "090100000000002000"],
    ["sfixed64", -2, "09feffffffffffffff"],
  ] as const;
  for (const [type, value, hex] of samples) {
    assert.equal(
      written((writer) => writer[type](1, value)),
      hex,
    );
    assert.equal(
      first(hex, (reader) => reader[type]()),
      value,
    );
  }
});

test("a value that its field cannot hold is refused", () => {
  assert.throws(() => written((writer) => writer.begin(4).int32(2, 2 ** 31)), /field 4\.2: .*2147483648/);
  assert.throws(() => written((writer) => writer.uint64(1, -1n)), DataError);
  assert.throws(() => written((writer) => writer.int64(1, 2 ** 53)), DataError);
  assert.throws(() => written((writer) => writer.string(1, "\ud800")), /surrogate/);
});

test("strings of every length and alphabet survive, wherever they fall in the input", () => {
  const lengths = [...Array(300).keys(), 16_383, 16_384, 70_000];
  const strings = lengths.flatMap((length) => ["abcdefg", "é", "\ufeff☃"].map((unit) => "".padEnd(length, unit)));
  assert.deepEqual(decode(readListValue, encode(writeListValue, strings)), strings);
});

test("bad bytes are refused", () => {
  const samples = [
    ["0880", /cut short/],
    ["0a05ff", /past the end/],
    ["0affffffffffffffffff01", /past the end/],
    ["08ffffffffffffffffff02", /longer than 64 bits/],
    ["00", /invalid tag/],
    ["0e", /wire type/],
    ["0c", /end of a group/],
    ["0b14", /end of a group/],
    ["0b", /cut short|not closed/],
    ["0b".repeat(100_000), /levels deep/],
  ] as const;
  for (const [hex, reason] of samples) assert.throws(() => decode(readEmpty, fromHex(hex)), { reason });
  assert.throws(() => first("0a02c080", (reader) => reader.string()), /invalid UTF-8/);
  assert.throws(() => first("0801", (reader) => reader.string()), /wire type 0/);
});

test("unknown fields are copied out of the input, written back, and kept from JSON.stringify", () => {
  const input = fromHex("08015b08055c");
  const value = decode(readEmpty, input);
  input.fill(0);
  assert.equal(
    written((writer) => writeEmpty(writer, value)),
    "08015b08055c",
  );
  assert.equal(JSON.stringify(value), "{}");
});

test("map keys are in UTF-8 order", () => {
  const keys = byString({ "\u{10000}": 0, "\ue000": 0, b: 0, 10: 0, 9: 0, "": 0 }).map(([key]) => key);
  assert.deepEqual(keys, ["", "10", "9", "b", "\ue000", "\u{10000}"]);
});

test("a value that holds itself is a clean error", () => {
  const loop: Value[] = [];
  loop.push(loop);
  assert.throws(() => encode(writeListValue, loop), /levels deep/);
});

test("changed and cut bytes are read or refused, and nothing else", () => {
  const value: Struct = { ["__proto__"]: [1.5, null, { é: true }], text: "x".repeat(130) };
  const bytes = encode(writeStruct, value);
  assert.deepEqual(decode(readStruct, bytes), value);
  let refused = 0;
  for (let at = 0; at < bytes.length; at++) {
    const changes = [0, 3, 4, 0x7f, 0xff].map((byte) => bytes.map((each, index) => (index === at ? byte : each)));
    for (const changed of [bytes.subarray(0, at), ...changes]) {
      try {
        decode(readStruct, changed);
      } catch (error) {
        assert(error instanceof DataError);
        refused++;
      }
    }
  }
  assert(refused > bytes.length);
});

test("a required field is judged once, in what remains when everything is read", () => {
  function readInner(reader: Reader, value: { id?: number } = {}) {
    while (reader.next()) value.id = reader.int32();
    requireField(reader, value, "id", "id");
    return value;
  }
  // Field 1 merges into what came before, and field 2 replaces it.
  function readOuter(reader: Reader) {
    let inner: { id?: number } | undefined;
    while (reader.next()) inner = reader.message(readInner, reader.field === 1 ? inner : undefined);
    return { inner };
  }
  for (const hex of ["0a000a020807", "0a0012020807"])
    assert.deepEqual(decode(readOuter, fromHex(hex)), { inner: { id: 7 } });
  assert.throws(() => decode(readOuter, fromHex("0a0208071200")), /lacks the required field "id"/);
});

test("an unlisted number of a closed enum keeps its bytes", () => {
  const value = {};
  first("788480808010", (reader) => isListed(reader, { ONE: 1 }, value));
  assert.equal(
    written((writer) => writeEmpty(writer, value)),
    "788480808010",
  );
});

test("`maxObjects` bounds what is decoded", () => {
  const bytes = encode(writeListValue, [1, 2, 3]);
  assert.deepEqual(decode(readListValue, bytes, { maxObjects: 3 }), [1, 2, 3]);
  assert.throws(() => decode(readListValue, bytes, { maxObjects: 2 }), /maxObjects/);
});

test("one byte past ASCII is noticed at every place in a string, and not outside it", () => {
  for (let length = 2; length < 14; length++) {
    for (let at = 0; at < length; at++) {
      const text = Buffer.alloc(length, "a");
      // Field 16 follows, whose tag starts with such a byte.
      const field = () => `0a0${length.toString(16)}${text.toString("hex")}800100`;
      assert.equal(
        first(field(), (reader) => reader.string()),
        "a".repeat(length),
      );
      text[at] = 0xe1;
      assert.throws(() => first(field(), (reader) => reader.string()), /invalid UTF-8 at byte 2/);
    }
  }
});

test("a decoding inside another does not disturb its strings", () => {
  const strings = decode((reader) => {
    const all: string[] = [];
    while (reader.next()) {
      all.push(reader.string());
      first("0a087878787878787878", (inner) => inner.string());
    }
    return all;
  }, fromHex("0a01610a02c3a9"));
  assert.deepEqual(strings, ["a", "é"]);
});

test("tags of every length are read, and one that is cut short by its message is refused", () => {
  for (const field of [1, 15, 16, 2047, 2048, 2 ** 28, 2 ** 29 - 1]) {
    const hex = written((writer) => writer.string(field, "a"));
    assert.deepEqual(
      first(hex, (reader) => [reader.field, reader.tag, reader.string()]),
      [field, field * 8 + 2, "a"],
    );
  }
  assert.throws(() => first("0a01800100", (reader) => reader.message(readEmpty)), /cut short/);
  assert.throws(() => decode(readEmpty, fromHex("800000")), /invalid tag/);
});

test("a map's entry of strings may have its parts in any order, twice or not at all", () => {
  const samples = [
    ["0a060a016b120176", { k: "v" }],
    ["0a061201760a016b", { k: "v" }],
    ["0a090a016b120176120177", { k: "w" }],
    ["0a080a016b1201761801", { k: "v" }],
    ["0a030a016b", { k: "" }],
    ["0a00", { "": "" }],
    ["0a050a016b1001", undefined],
  ] as const;
  for (const [hex, expected] of samples) {
    const read = (reader: Reader) => {
      const map = {};
      reader.next();
      return reader.stringEntry(map) ? map : undefined;
    };
    assert.deepEqual(decode(read, fromHex(hex), { maxObjects: 1 }), expected);
  }
});

test("`gather` finds properties in any order, among others, and behind getters", () => {
  const names = ["a", "b", "c"] as const;
  type Parts = { a?: number; b?: number; c?: number; other?: number };
  class Getters {
    get b(): number {
      return 2;
    }
  }
  const samples: [Parts, unknown[]][] = [
    [{ a: 1, c: 3 }, [1, undefined, 3]],
    [{ c: 3, other: 9, b: 2, a: 1 }, [1, 2, 3]],
    [Object.create({ a: 1 }) as Parts, [1, undefined, undefined]],
    [new Getters(), [undefined, 2, undefined]],
  ];
  for (const [value, expected] of samples) assert.deepEqual([...gather(value, names)], expected);
});

test("raw JSON comes back as the bytes that it was", () => {
  const samples = [
    ['{"a":[1,"é"]}', { a: [1, "é"] }],
    ['{"a": 1}', { a: 1 }],
    ['{"a":"<"}', { a: "<" }],
    ['{"b":1,"1":2}', { b: 1, 1: 2 }],
    ["[9007199254740992]", [9007199254740992n]],
    ['{"f:a":{".":{},"k:{\\"b\\":1}":{}},"f:c":{}}', { "f:a": { ".": {}, 'k:{"b":1}': {} }, "f:c": {} }],
    ['{"f:a":{"f:b":{}},"f:a":{}}', { "f:a": {} }],
    ['{"f:<":{},"f:\\\\":{}}', { "f:<": {}, "f:\\": {} }],
    ['{"f:a":{}} ', { "f:a": {} }],
    ['{"f:a":{},}', undefined],
    ['{"f:a":{}', undefined],
    ['{"f:a', undefined],
    [`${'{"f:a":'.repeat(127)}{}${"}".repeat(127)}`, undefined],
    ["1.0", undefined],
    ["null", undefined],
    ['"\\ud800"', undefined],
    ["[".repeat(128) + "]".repeat(128), undefined],
    ["{", undefined],
  ] as const;
  for (const [text, expected] of samples) {
    const bytes = encode((writer) => writer.string(1, text), undefined);
    const value = decode(readRawExtension, bytes);
    assert.deepEqual(value, expected ?? new TextEncoder().encode(text));
    assert.deepEqual(encode(writeRawExtension, value), bytes);
  }
  assert.deepEqual(decode(readRawExtension, fromHex("0a01ff")), new Uint8Array([0xff]));
  assert.deepEqual(decode(readRawExtension, fromHex("0a00")), new Uint8Array());
});

test("an object that came without its kind stays without it, and shows no mark", () => {
  const kind = { apiVersion: "v1", kind: "Pod" };
  const value = decoded(kind, decoded(kind, {}));
  assert.deepEqual(Reflect.ownKeys(withKind(kind, value)), []);
  assert.deepEqual(withKind(kind, { ...value }), kind);
});

test("the quick code for sets of fields agrees with JSON's on every changed text that it takes", () => {
  const text = JSON.stringify({ "f:a": { ".": {}, 'k:{"b":1}': { "f:b": {} } }, "f:c": {} });
  assert.equal(spellFieldSet(parseFieldSet(text)), text);
  for (let at = 0; at < text.length; at++) {
    for (const character of ["", "a", "1", ":", ",", "{", "}", '"', "\\", "\n"]) {
      const changed = text.slice(0, at) + character + text.slice(at + 1);
      const set = parseFieldSet(changed);
      if (set !== undefined) assert.deepEqual([JSON.stringify(set), spellFieldSet(set)], [changed, changed]);
    }
  }
});
