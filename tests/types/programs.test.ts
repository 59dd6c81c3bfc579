// Programs on the types of API level 2. The file runs among the generated tests.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { UnlistedInteger, UnlistedTag } from "../src/runtime/index.js";
import * as zoo from "../src/zoo/index.js";
import { validateKeeper } from "../src/zoo/validate.js";

void test("every tagged union narrows", () => {
  const animal = zoo.parseAnimal('{"species":"owl","wingspan":0.5,"hoots":3}');
  assert.equal(animal.species === "owl" ? animal.hoots : 0, 3);
  const ticket: zoo.Ticket = zoo.parseTicket('{"plan":"year","cents":9}');
  assert.equal(ticket.plan === "year" ? ticket.cents : 0, 9);
  const census = zoo.parseCensus('{"version":2,"names":["a"]}');
  assert.deepEqual(census.version === 2 ? census.names : [], ["a"]);
  const checkup = zoo.parseCheckup('{"ok":false,"cause":"cold"}');
  assert.equal(checkup.ok ? "" : checkup.cause, "cold");
});

void test("a tag or an integer that is not listed is kept, and cannot be written by mistake", () => {
  const yak: zoo.Animal = { species: "yak" as UnlistedTag };
  assert.deepEqual(zoo.parseAnimal(zoo.stringifyAnimal(yak)), yak);
  // @ts-expect-error No variant has this tag.
  const typo: zoo.Animal = { species: "oter" };
  assert.equal(typo.species, "oter");
  // @ts-expect-error No diet has this number.
  const diet: zoo.Diet = 7;
  assert.equal(zoo.parseDiet("7"), diet as UnlistedInteger);
  assert.equal(zoo.Diet.Fish, 5);
});

void test("a tuple has the length that its schema gives", () => {
  const [x, y]: [number, number, (string | undefined)?] = zoo.parsePlace("[1.5,2]");
  assert.equal(x + y, 3.5);
  assert.throws(() => zoo.parsePlace("[1]"), /at least 2 items/);
  assert.throws(() => zoo.parsePlace('[1,2,"a",4]'), /at most 3 items/);
});

void test("one-way members may be absent, and an open record takes others", () => {
  const keeper: zoo.AdmitAnimalResponse = { id: 1, name: "a", badge: 7 };
  assert.deepEqual(validateKeeper(keeper), []);
  assert.equal(validateKeeper.json({ id: 1 }).length, 1);
});
