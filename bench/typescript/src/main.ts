// Usage: npm run bench -- SEEDS_PACKAGE KUBERNETES_PACKAGE KUBERNETES_CORPUS [protobuf|json|bundle|wire]...
//
// Prints one JSON line for each contender, and its ratio to schemaweld on standard error.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { bundle, HERE, load, moduleWith, peers } from "./build.js";
import { minimums } from "./measure.js";

interface Codec {
  decode(bytes: Uint8Array): unknown;
  encode(value: unknown): Uint8Array;
}

interface Generated extends Codec {
  parse(text: string): unknown;
  openEnvelope(bytes: Uint8Array): { payload: Uint8Array };
}

const [seeds, kubernetes, corpus] = process.argv
  .slice(2, 5)
  .map((path) => resolve(process.env["INIT_CWD"] ?? "", path));
assert(seeds && kubernetes && corpus, "usage: SEEDS_PACKAGE KUBERNETES_PACKAGE KUBERNETES_CORPUS [WORK]...");
const POD = join(corpus, "objects/core.v1.Pod");

function report(work: string, values: ReadonlyMap<string, number>, bytes: number): void {
  for (const [name, value] of values) {
    console.log(JSON.stringify({ work, name, value, bytes }));
    const figure = bytes === 0 ? `${value} bytes` : `${(bytes / value / 1e6).toFixed(0)} MB/s`;
    console.error(`${work} ${name}: ${figure}, ${(value / values.get("schemaweld")!).toFixed(2)}x schemaweld's cost`);
  }
}

function generatedPod(root: string): Promise<Generated> {
  const pod = moduleWith(root, "decodePod");
  const source = `export { decodePod as decode, encodePod as encode, parsePod as parse } from ${pod};
    export { openEnvelope } from ${moduleWith(root, "openEnvelope")};`;
  return load("schemaweld", source);
}

/** Some peers do not keep the presence of a zero, so zeros are left out of the comparison. */
function withoutZeros(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (key, item: unknown) => (key === "" ? item : item || undefined)));
}

const works: Record<string, () => Promise<void> | void> = {
  async protobuf() {
    const ours = await generatedPod(kubernetes);
    const { payload } = ours.openEnvelope(readFileSync(`${POD}.pb`));
    assert.deepEqual(ours.encode(ours.decode(payload)), payload);

    const codecs = new Map<string, Codec>([["schemaweld", ours]]);
    const entries = peers(
      "pod",
      { ".": join(corpus, "proto") },
      "k8s.io/api/core/v1/generated.proto",
      "k8s.io.api.core.v1.Pod",
    );
    for (const [name, source] of Object.entries(entries)) codecs.set(name, await load(name, source));

    const decodes = new Map<string, () => unknown>();
    const encodes = new Map<string, () => unknown>();
    for (const [name, { decode, encode }] of codecs) {
      const value = decode(payload);
      assert.deepEqual(
        withoutZeros(ours.decode(encode(value))),
        withoutZeros(ours.decode(payload)),
        `${name} disagrees`,
      );
      decodes.set(name, () => decode(payload));
      encodes.set(name, () => encode(value));
    }
    report("protobuf-decode", minimums(decodes), payload.length);
    report("protobuf-encode", minimums(encodes), payload.length);
  },

  async json() {
    const ours = await generatedPod(kubernetes);
    const text = JSON.stringify(JSON.parse(readFileSync(`${POD}.json`, "utf8")));
    assert.deepEqual(ours.parse(text), JSON.parse(text));
    const tasks = new Map([
      ["schemaweld", () => ours.parse(text)],
      ["JSON.parse", () => JSON.parse(text) as unknown],
    ]);
    report("json-decode", minimums(tasks), text.length);
  },

  bundle() {
    const schemas = join(HERE, "../../schemas");
    const request = "MaxAvailableReplicasRequest";
    const sources = { ".": join(schemas, "imports"), "estimator.proto": join(schemas, "estimator.proto") };
    const entries = {
      schemaweld: `export { decode${request}, encode${request} } from ${moduleWith(seeds, `decode${request}`)};`,
      ...peers("estimator", sources, "estimator.proto", `github.com.karmada_io.karmada.pkg.estimator.pb.${request}`),
    };
    report("bundle", new Map(Object.entries(entries).map(([name, source]) => [name, bundle(source, true).length])), 0);
  },

  /** The reader and writer alone, against the library that could have stood in for them. */
  wire() {
    const runtime = JSON.stringify(join(seeds, "src/runtime/index.ts"));
    const sizes = new Map([
      ["schemaweld", bundle(`export { decode, encode } from ${runtime};`, true).length],
      [
        "@bufbuild/protobuf/wire",
        bundle(`export { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";`, true).length,
      ],
    ]);
    report("wire", sizes, 0);
  },
};

const chosen = process.argv.slice(5);
for (const name of chosen.length > 0 ? chosen : ["protobuf", "json", "bundle"]) {
  const work = works[name];
  assert(work, `there is no work called ${name}`);
  await work();
}
