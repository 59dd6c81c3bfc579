import assert from "node:assert/strict";
import { test } from "node:test";

import { jsonAny } from "../src/runtime/any.js";
import { openEnvelope, unwrap, wrap } from "../src/runtime/envelope.js";
import { formatGoDuration, parseGoDuration } from "../src/runtime/go-duration.js";
import { hasUnknown, parse, stringify } from "../src/runtime/json.js";
import {
  jsonRawExtension,
  readRawExtension,
  readTime,
  writeRawExtension,
  writeTime,
} from "../src/runtime/kubernetes.js";
import { decode } from "../src/runtime/reader.js";
import { formatInstant, parseInstant } from "../src/runtime/rfc3339.js";
import { durationFromMilliseconds, timestampFromDate, timestampToDate } from "../src/runtime/time.js";
import { readEmpty, writeEmpty } from "../src/runtime/well-known.js";
import { encode } from "../src/runtime/writer.js";

const field = (text: string) => encode((writer) => writer.string(1, text), undefined);

test("the calendar agrees with Date from the year 0 to 9999", () => {
  for (let seconds = -62167219200; seconds <= 253402300799; seconds += 86400 * 53 + 3661) {
    const text = new Date(seconds * 1000).toISOString().replace(".000", "");
    assert.equal(formatInstant({ seconds, nanos: 0 }), text);
    assert.equal(parseInstant(text)?.seconds, seconds);
  }
  assert.deepEqual(parseInstant("1970-01-01T01:00:00.000000001+01:00"), { seconds: 0, nanos: 1 });
  for (const text of ["2023-02-29T00:00:00Z", "2024-01-01T24:00:00Z", "2024-01-01"]) {
    assert.equal(parseInstant(text), undefined);
  }
});

test("times convert to and from the language's own", () => {
  assert.deepEqual(timestampFromDate(new Date(-1)), { seconds: -1n, nanos: 999_000_000 });
  assert.equal(timestampToDate({ seconds: -1n, nanos: 999_999_999 }).getTime(), -1);
  assert.deepEqual(durationFromMilliseconds(-1500.25), { seconds: -1n, nanos: -500_250_000 });
});

test("the zero Time is null, and 1970 is not", () => {
  assert.equal(encode(writeTime, null).length, 0);
  assert.equal(decode(readTime, new Uint8Array()), null);
  assert.equal(decode(readTime, encode(writeTime, "1970-01-01T00:00:00Z")), "1970-01-01T00:00:00Z");
});

test("durations are spelled as Go spells them", () => {
  const samples = {
    "0s": 0n,
    "1.5µs": 1500n,
    "100ms": 10n ** 8n,
    "-10s": -(10n ** 10n),
    "1h0m0.5s": 36005n * 10n ** 8n,
  };
  for (const [text, nanos] of Object.entries(samples)) {
    assert.equal(parseGoDuration(text), nanos);
    assert.equal(formatGoDuration(nanos), text);
  }
  for (const text of ["", "1", "s", ".s", "1d", "3000000h"]) assert.equal(parseGoDuration(text), undefined);
});

test("a RawExtension keeps its bytes until it is changed", () => {
  const bytes = field('{ "b": 1, "2": "<" }');
  const value = decode(readRawExtension, bytes);
  assert.deepEqual(encode(writeRawExtension, value), bytes);
  Object.assign(value as object, { b: 2 });
  assert.deepEqual(encode(writeRawExtension, value), field('{"2":"\\u003c","b":2}'));

  const opaque = decode(readRawExtension, field("k8s\0"));
  assert.deepEqual(encode(writeRawExtension, opaque), field("k8s\0"));
  assert.equal(hasUnknown(jsonRawExtension, opaque), true);
  assert.throws(() => stringify(jsonRawExtension, opaque), /not JSON/);
});

test("the envelope carries the type", () => {
  const bytes = wrap(writeEmpty, {}, { apiVersion: "v1", kind: "K" });
  assert.equal(Buffer.from(bytes).toString("hex"), "6b3873000a070a02763112014b12001a002200");
  assert.equal(openEnvelope(bytes).kind, "K");
  assert.deepEqual(unwrap(readEmpty, bytes), { apiVersion: "v1", kind: "K" });
  assert.throws(() => openEnvelope(bytes.subarray(1)), /starts with/);
});

test("an Any needs a registry only for types that are not well known", () => {
  const text = '{"@type":"x/google.protobuf.Duration","value":"-0.500s"}';
  assert.equal(stringify(jsonAny, parse(jsonAny, text)), text);
  assert.throws(() => parse(jsonAny, '{"@type":"x/shop.Order"}'), /"shop.Order" is not in the `registry`/);
});
