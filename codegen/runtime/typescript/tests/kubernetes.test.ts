import assert from "node:assert/strict";
import { test } from "node:test";

import { stringify } from "../src/runtime/json.js";
import * as times from "../src/runtime/kubernetes-time.js";
import { jsonMicroTime } from "../src/runtime/kubernetes.js";
import * as quantities from "../src/runtime/quantity.js";

test("a quantity has Go's canonical spelling", () => {
  const given = ["1.5Gi", 0.5, 1000n, "-0.1Ki", "0.0001Ki", "12e2", "1e-100", "1.0000000001", "9Ei", "0Gi", "+1"];
  const canonical = "1536Mi 500m 1k -102400m 102400u 1200 1e-9 1000000001n 9223372036854775807 0 +1";
  assert.equal(given.map(quantities.canonicalQuantity).join(" "), canonical);
  const wrong = ["", "1K", "1ki", "1 Gi", "1.2.3", "1e", "1e1.5", "1e9999999999", "7".repeat(39)];
  assert.deepEqual(wrong.filter(quantities.isQuantity), []);
});

test("arithmetic on quantities is exact", () => {
  const ordered = ["-1e100", "-1n", 0, "1G", "1Gi", "1e100"];
  assert.deepEqual([...ordered].reverse().sort(quantities.compareQuantities), ordered);
  assert.equal(quantities.compareQuantities("1Ki", 1024), 0);
  assert.equal(quantities.addQuantities(0, "512Mi", "0.5Gi"), "1Gi");
  assert.equal(quantities.subtractQuantities(quantities.multiplyQuantity(0.1, 3), "299m"), "1m");
  assert.throws(() => quantities.addQuantities("1e100", 1), /38 significant digits/);
  assert.equal(quantities.quantityToBigInt("-1.2"), -2n);
  assert.equal(quantities.quantityToMillis("1500u"), 2n);
  assert.equal(quantities.quantityToNumber("250m"), 0.25);
});

test("times are compared and converted", () => {
  const date = times.timeToDate("2024-05-01T14:00:00.1239+02:00");
  assert.equal(times.timeFromDate(date), "2024-05-01T12:00:00Z");
  assert.equal(times.microTimeFromDate(date), "2024-05-01T12:00:00.123000Z");
  const ordered = [null, "2024-05-01T14:00:00+02:00", "2024-05-01T12:00:00.000000001Z"];
  assert.deepEqual([...ordered].reverse().sort(times.compareTimes), ordered);
  assert.equal(times.goDurationFromMilliseconds(times.goDurationToMilliseconds("90m1.5ms")), "1h30m0.0015s");
});

test("a MicroTime is written with six digits", () => {
  assert.equal(stringify(jsonMicroTime, "2024-05-01T12:00:00.123Z"), '"2024-05-01T12:00:00.123000Z"');
  assert.equal(stringify(jsonMicroTime, "2024-05-01T12:00:00.123456789Z"), '"2024-05-01T12:00:00.123456Z"');
});
