// Checks TypeScript's `canonicalQuantity` against the server's spellings, which `src/quantities.rs` has recorded.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { canonicalQuantity } from "../../codegen/runtime/typescript/dist/src/runtime/quantity.js";

/** @type {[string, string][]} */
const pairs = JSON.parse(readFileSync(process.argv[2], "utf8"));
assert.ok(pairs.length > 0);
for (const [given, theirs] of pairs) assert.equal(canonicalQuantity(given), theirs, given);
console.log(`Quantity: TypeScript spells all ${pairs.length} as the server does`);
