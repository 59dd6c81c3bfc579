// Round trips across the languages: what one driver writes, the other reads.
// `npm run test:cross` runs this. It needs cargo, and fails without it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { stringifyJson } from "../src/runtime/index.js";
import { explain, sameBytes, sameJson } from "./check.js";
import { describe } from "./description.js";
import { entries } from "./entries.js";
import { enveloped, type Sample, samples } from "./sample.js";

type Format = "json" | "proto" | "k8s";

interface Trip {
  id: string;
  entry: { type: string; input?: string };
  sample: Sample;
  format: Format;
}

interface Reply {
  ok?: string;
}

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const drivers = {
  Rust: ["cargo", "run", "--quiet", "--manifest-path", path("../../../rust/Cargo.toml"), "--bin", "driver"],
  TypeScript: [process.execPath, path("../driver/main.js")],
};

function ask([command = "", ...words]: string[], requests: object[]): Reply[] {
  const input = requests.map((request) => `${JSON.stringify(request)}\n`).join("");
  const output = execFileSync(command, words, { input, encoding: "utf8", maxBuffer: Infinity, stdio: ["pipe", "pipe", "inherit"] });
  const replies = output.split("\n").filter((line) => line !== "");
  assert.equal(replies.length, requests.length, `${command} must answer every request`);
  return replies.map((line) => JSON.parse(line) as Reply);
}

function tripsOf({ id, ...entry }: (typeof entries)[number]): Trip[] {
  const { message, envelope } = describe(id);
  return samples(id).flatMap((sample) => {
    const trips: Trip[] = [{ id, entry, sample, format: "json" }];
    if (message) trips.push({ id, entry, sample, format: "proto" });
    if (envelope) trips.push({ id, entry, sample: enveloped(id, sample), format: "k8s" });
    return trips;
  });
}

/** The format that a trip ends in: JSON, unless the wire has dropped some of it. */
function last({ sample, format }: Trip): Format {
  return sample.jsonOnly ? format : "json";
}

function check(step: string, sample: Sample, format: Format, reply: Reply | undefined): void {
  assert.ok(reply?.ok !== undefined, `${step} gave ${JSON.stringify(reply)}`);
  if (format === "json") sameJson(step, sample, reply.ok);
  else sameBytes(step, sample, Buffer.from(reply.ok, "base64"));
}

const trips = entries.flatMap(tripsOf);

for (const [writer, reader] of [["Rust", "TypeScript"], ["TypeScript", "Rust"]] as const) {
  void test(`${writer} writes and ${reader} reads ${trips.length} samples`, () => {
    const write = ({ entry, sample, format }: Trip) => ({ ...entry, from: "json", to: format, data: stringifyJson(sample.json) });
    const written = ask(drivers[writer], trips.map(write));
    const read = ask(drivers[reader], trips.map((trip, at) => ({ ...trip.entry, from: trip.format, to: last(trip), data: written[at]?.ok ?? "" })));

    const failures = new Map<string, string>();
    trips.forEach((trip, at) => {
      try {
        explain(trip.id, trip.sample, () => {
          check(`${writer} writing ${trip.format}`, trip.sample, trip.format, written[at]);
          check(`${reader} reading ${trip.format}`, trip.sample, last(trip), read[at]);
        });
      } catch (error) {
        if (!failures.has(trip.id)) failures.set(trip.id, String(error));
      }
    });
    assert.ok(failures.size === 0, [...failures.values()].join("\n\n"));
  });
}
