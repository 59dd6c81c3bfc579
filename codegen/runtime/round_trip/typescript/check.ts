// Round trips within TypeScript.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as rt from "../src/runtime/index.js";
import { enveloped, type Sample, samples } from "./sample.js";

type Wire<T> = [decode: (bytes: Uint8Array) => T, encode: (value: T) => Uint8Array];

/** Tests a type's samples in JSON and, given their codecs, on the wire and in the envelope. */
export function roundTrip<T>(id: string, json: rt.Codec<T>, wire?: Wire<T>, envelope?: Wire<T>): void {
  void test(id, () => {
    for (const sample of samples(id)) {
      explain(id, sample, () => {
        checkJson(sample, json);
        if (wire) checkWire(sample, json, wire);
        if (envelope) checkWire(enveloped(id, sample), json, envelope);
      });
    }
  });
}

/**
 * Tests that a variant's least value, given its tag, is written as the union and read back as that variant.
 * `narrow` compiles only if the tag narrows the union to the variant.
 */
export function built<T, Variant>(
  id: string,
  union: rt.Codec<T>,
  variantId: string,
  variant: rt.Codec<Variant>,
  tag?: rt.JsonObject,
  narrow?: (value: NoInfer<T>) => NoInfer<Variant> | undefined,
): void {
  void test(`${id} as ${variantId}`, () => {
    const least = samples(variantId)[0]?.json;
    const value = rt.fromJson(variant, tag ? { ...(least as rt.JsonObject), ...tag } : least);
    const read = rt.parse(union, rt.stringify(union, value as unknown as T));
    assert.deepEqual(narrow ? narrow(read) : read, value);
    assert.equal(rt.hasUnknown(union, read), rt.hasUnknown(variant, value), "it was read as another variant");
  });
}

/** Runs a check, and says which sample it was if it fails. */
export function explain(id: string, sample: Sample, check: () => void): void {
  try {
    check();
  } catch (cause) {
    throw new Error(`${id}, sample \`${sample.name}\`: ${String(cause)}\nsample: ${rt.stringifyJson(sample.json)}`, { cause });
  }
}

/** Fails unless JSON text holds the sample's value. */
export function sameJson(step: string, sample: Sample, text: string): void {
  assert.deepEqual(rt.parseJson(text), sample.json, `${step} gave ${text}`);
}

/** Fails unless bytes are the sample's. */
export function sameBytes(step: string, sample: Sample, bytes: Uint8Array): void {
  const got = Buffer.from(bytes).toString("hex");
  assert.equal(got, sample.bytes, `${step}\n  want: ${sample.bytes}\n   got: ${got}`);
}

function checkJson<T>(sample: Sample, json: rt.Codec<T>): void {
  const value = rt.parse(json, rt.stringifyJson(sample.json));
  assert.ok(sample.ambiguous || !rt.hasUnknown(json, value), "a member was kept as unknown, not read into its field");
  sameJson("JSON to JSON", sample, rt.stringify(json, value));
}

function checkWire<T>(sample: Sample, json: rt.Codec<T>, [decode, encode]: Wire<T>): void {
  sameBytes("JSON to protobuf", sample, encode(rt.parse(json, rt.stringifyJson(sample.json))));
  const value = decode(Buffer.from(sample.bytes, "hex"));
  assert.ok(!rt.hasUnknown(json, value), "a field was kept as unknown, not read into its place");
  sameBytes("protobuf to protobuf", sample, encode(value));
  if (!sample.jsonOnly) sameJson("protobuf to JSON", sample, rt.stringify(json, value));
}
