// A program on the generated package, as one written for the release would use it.

import assert from "node:assert/strict";
import { decodeParcel, encodeParcel, parseParcel } from "@old/schemas/acme/depot";
import { type Job, unwrapJob, wrapJob } from "@old/schemas/acme/jobs/v1";
import { parseOven, stringifyOven } from "@old/schemas/example/kitchen/v1";
import { registry } from "@old/schemas/registry";
import { DataError, hasUnknown, packAny, timestampFromDate } from "@old/schemas/runtime";
import { defaultsPurchase, jsonPurchase, parsePurchase, type Shape, stringifyPurchase } from "@old/schemas/shop/shop";
import { validatePurchase } from "@old/schemas/shop/shop/validate";
import { defaultsOrder, valuesOrderState } from "@old/schemas/wire/legacy";
import * as modern from "@old/schemas/wire/modern";
import "./declarations.js";
import "./runtime.js";

function area(shape: Shape): number {
  switch (shape.kind) {
    case "group":
      return area(shape.first);
    case "circle":
      return 3 * shape.radius ** 2;
  }
}

const text = JSON.stringify({
  id: 0,
  comment: null,
  copies: 1,
  type: "warp",
  self: "not a URI",
  shape: { kind: "group", first: { kind: "circle", radius: 2 } },
  newer: [1],
});
const purchase = parsePurchase(text);
assert.equal(purchase.type, "warp");
assert.equal(purchase.shape && area(purchase.shape), 12);
assert.equal(purchase.weight ?? defaultsPurchase.weight, 1.5);
assert.equal(hasUnknown(jsonPurchase, purchase), true);
assert.deepEqual(JSON.parse(stringifyPurchase(purchase, { indent: 2 })), JSON.parse(text));
assert.deepEqual(validatePurchase(purchase).map((violation) => violation.path), ["/id", "/type"]);
assert.throws(
  () => parsePurchase('{"id":1,"comment":null,"copies":1,"lines":[{"sku":5}]}'),
  (error) => error instanceof DataError && error.path.join() === "lines,0,sku",
);

const parcel = parseParcel('{"label":"a","grams":7}');
assert.deepEqual([...encodeParcel(parcel)], [10, 1, 97, 16, 7]);
assert.deepEqual(decodeParcel(encodeParcel(parcel)), parcel);

const oven = '{"apiVersion":"kitchen.example.com/v1","kind":"Other","spec":{"racks":2,"heat":"50%"}}';
assert.deepEqual(JSON.parse(stringifyOven(parseOven(oven))), JSON.parse(oven));

const job: Job = { apiVersion: "jobs.acme.example/v1", kind: "Job", spec: { retries: 3, memory: "1Gi", timeout: "1m0s" } };
assert.deepEqual(unwrapJob(wrapJob(job)), job);

const scalars = modern.createScalars({ int64: 5n, colour: "COLOUR_RED" });
const known = modern.createWellKnown({ any: packAny(modern.messageScalars, scalars), time: timestampFromDate(new Date(0)) });
assert.deepEqual(modern.toJsonWellKnown(known, { registry }), {
  any: { "@type": "type.googleapis.com/wire.modern.Scalars", int64: "5", colour: "COLOUR_RED" },
  time: "1970-01-01T00:00:00Z",
});
assert.deepEqual(modern.parseScalars('{"newer":1}', { ignoreUnknown: true }), modern.createScalars());
assert.equal(valuesOrderState[defaultsOrder.state], 0);

const { once, connect } = modern.CounterService;
assert.deepEqual([once.path, once.requestStream, connect.responseStream], ["/wire.modern.Counter/Once", false, true]);
assert.deepEqual(once.requestDeserialize(once.requestSerialize(scalars)), scalars);
