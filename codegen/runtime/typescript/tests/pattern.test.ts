import assert from "node:assert/strict";
import { test } from "node:test";

import { parse } from "../src/runtime/json.js";
import { matcher } from "../src/runtime/pattern.js";
import { record } from "../src/runtime/record.js";
import { integer } from "../src/runtime/scalars.js";

let seed = 1;

function roll(sides: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % sides;
}

function pick(words: string): string {
  const all = words.split(" ");
  return all[roll(all.length)] ?? "";
}

function randomPattern(depth: number): string {
  const piece = (): string => {
    const count = pick("   * + ? *? +? {2} {1,2} {2,} {0}");
    const kind = roll(depth === 0 ? 5 : 9);
    if (kind === 0) return pick(String.raw`^ $ \b | |`);
    if (kind < 5) return pick(String.raw`a a b . [ab] [^a] [\]a] \w \x61 \u0062 é \ud83d\ude00 \p{L} \1`) + count;
    if (kind < 8) return `${pick("( ( (?:")}${randomPattern(depth - 1)})${count}`;
    return `${pick("(?= (?! (?<= (?<!")}${randomPattern(depth - 1)})`;
  };
  return Array.from({ length: 1 + roll(3) }, piece).join("");
}

void test("random patterns match what the native engine matches", () => {
  let found = 0;
  for (let round = 0; round < 3000; round++) {
    const source = `(a)?${randomPattern(2)}`;
    // The prefix keeps the native engine from starting inside a surrogate pair.
    const peer = new RegExp(`^[^]*?(?:${source})`, "u");
    const matches = matcher(source);
    for (let each = 0; each < 8; each++) {
      const text = Array.from({ length: roll(6) }, () => pick("a a b - é 😀 \n")).join("");
      assert.equal(matches(text), peer.test(text), `${source} on ${JSON.stringify(text)}`);
      if (peer.test(text)) found++;
    }
  }
  assert.ok(found > 4000 && found < 20_000, String(found));
});

void test("names and flags of groups count", () => {
  assert.deepEqual(["'a'", "'a\""].map(matcher(String.raw`^(?<q>['"])\w+\k<q>$`)), [true, false]);
  assert.deepEqual(["aBc", "aBC"].map(matcher("^(?i:[ab]+)c$")), [true, false]);
});

void test("an ambiguous pattern is answered on a long text", () => {
  const letters = "a".repeat(20_000);
  for (const source of ["^([a-z]+-?)+$", "^(a|a)*$", "^(?!x)(a*)*$", "^a*a*a*a*a*$", "a+$", "^(a{1,9}b?)+$"]) {
    assert.deepEqual([letters, `${letters}!`].map(matcher(source)), [true, false], source);
  }
});

void test("a name that takes more than linear work is refused", () => {
  for (const pattern of [String.raw`^(a*)(a*)(a*)\1\2\3!`, "(?=a*!)"]) {
    const codec = record(() => ({}), () => ({ rest: [{ matches: matcher(pattern), codec: integer }] }));
    assert.throws(() => parse(codec, `{"${"a".repeat(1000)}":1}`), /takes too much work/);
  }
});
