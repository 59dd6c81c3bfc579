// Usage: npm run bench -- GENERATED CORPUS [pod|workflows|json|bundle|wire]...
//
// GENERATED holds schemaweld's output folders `seeds`, `kubernetes` and `workflows`.
// Prints one JSON line for each contender, and its ratio to schemaweld on standard error.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { bundle, type Entries, HERE, load, moduleWith, peers, type Source } from "./build.js";
import { minimums, type Task } from "./measure.js";

interface Codec {
  decode(bytes: Uint8Array): unknown;
  encode(value: unknown): Uint8Array;
}

interface Generated extends Codec {
  parse(text: string): unknown;
  openEnvelope(bytes: Uint8Array): { payload: Uint8Array };
}

const [generated, corpus] = process.argv.slice(2, 4).map((path) => resolve(process.env["INIT_CWD"] ?? "", path));
assert(generated && corpus, "usage: GENERATED CORPUS [WORK]...");
const packageOf = (name: string) => join(generated, name, "typescript");
const KUBERNETES_PROTOS = join(corpus, "kubernetes/proto");
const POD = join(corpus, "kubernetes/objects/core.v1.Pod");
const WORKFLOWS = join(corpus, "pairs/argo-workflows");

function report(work: string, values: ReadonlyMap<string, number>, bytes: number): void {
  for (const [name, value] of values) {
    console.log(JSON.stringify({ work, name, value, bytes }));
    const figure = bytes === 0 ? `${value} bytes` : `${(bytes / value / 1e6).toFixed(0)} MB/s`;
    console.error(`${work} ${name}: ${figure}, ${(value / values.get("schemaweld")!).toFixed(2)}x schemaweld's cost`);
  }
}

function generatedCodec(name: string, type: string): Promise<Generated> {
  const root = packageOf(name);
  const functions = `decode${type} as decode, encode${type} as encode, parse${type} as parse`;
  const source = `export { ${functions} } from ${moduleWith(root, `decode${type}`)};
    export { openEnvelope } from ${moduleWith(root, "openEnvelope")};`;
  return load(`${name}-schemaweld`, source);
}

/** Some peers do not keep the presence of a zero, so zeros are left out of the comparison. */
function withoutZeros(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (key, item: unknown) => (key === "" ? item : item || undefined)));
}

/** Checks that every codec returns the messages that it is given, and times each way through all of them. */
async function race(work: string, ours: Codec, entries: Entries, messages: readonly Uint8Array[]): Promise<void> {
  for (const message of messages) assert.deepEqual(ours.encode(ours.decode(message)), message);
  const codecs = new Map([["schemaweld", ours]]);
  for (const [name, source] of Object.entries(entries)) codecs.set(name, await load(`${work}-${name}`, source));

  const expected = withoutZeros(messages.map((message) => ours.decode(message)));
  const decodes = new Map<string, Task>();
  const encodes = new Map<string, Task>();
  for (const [name, { decode, encode }] of codecs) {
    const values = messages.map((message) => decode(message));
    assert.deepEqual(withoutZeros(values.map((value) => ours.decode(encode(value)))), expected, `${name} disagrees`);
    decodes.set(name, messages.map((message) => () => decode(message)));
    encodes.set(name, values.map((value) => () => encode(value)));
  }
  const bytes = messages.reduce((sum, message) => sum + message.length, 0);
  report(`${work}-decode`, minimums(decodes), bytes);
  report(`${work}-encode`, minimums(encodes), bytes);
}

const works: Record<string, () => Promise<void> | void> = {
  async pod() {
    const ours = await generatedCodec("kubernetes", "Pod");
    const file = "k8s.io/api/core/v1/generated.proto";
    const entries = peers("pod", [[KUBERNETES_PROTOS, "."]], file, "k8s.io.api.core.v1.Pod");
    await race("pod", ours, entries, [ours.openEnvelope(readFileSync(`${POD}.pb`)).payload]);
  },

  async workflows() {
    const sources: Source[] = [
      [KUBERNETES_PROTOS, "."],
      [join(WORKFLOWS, "proto"), "."],
    ];
    const file = "github.com/argoproj/argo-workflows/pkg/apis/workflow/v1alpha1/generated.proto";
    const message = "github.com.argoproj.argo_workflows.v4.pkg.apis.workflow.v1alpha1.Workflow";
    const names = readdirSync(join(WORKFLOWS, "objects")).filter((name) => name.endsWith(".pb"));
    const messages = names.sort().map((name) => new Uint8Array(readFileSync(join(WORKFLOWS, "objects", name))));
    const ours = await generatedCodec("workflows", "Workflow");
    await race("workflows", ours, peers("workflows", sources, file, message), messages);
  },

  async json() {
    const ours = await generatedCodec("kubernetes", "Pod");
    const text = JSON.stringify(JSON.parse(readFileSync(`${POD}.json`, "utf8")));
    assert.deepEqual(ours.parse(text), JSON.parse(text));
    const tasks = new Map<string, Task>([
      ["schemaweld", [() => ours.parse(text)]],
      ["JSON.parse", [() => JSON.parse(text) as unknown]],
    ]);
    report("json-decode", minimums(tasks), text.length);
  },

  bundle() {
    const schemas = join(HERE, "../../schemas");
    const request = "MaxAvailableReplicasRequest";
    const sources: Source[] = [
      [join(schemas, "imports"), "."],
      [join(schemas, "estimator.proto"), "estimator.proto"],
    ];
    const module = moduleWith(packageOf("seeds"), `decode${request}`);
    const entries = {
      schemaweld: `export { decode${request}, encode${request} } from ${module};`,
      ...peers("estimator", sources, "estimator.proto", `github.com.karmada_io.karmada.pkg.estimator.pb.${request}`),
    };
    report("bundle", new Map(Object.entries(entries).map(([name, source]) => [name, bundle(source, true).length])), 0);
  },

  /** The reader and writer alone, against the library that could have stood in for them. */
  wire() {
    const runtime = JSON.stringify(join(packageOf("seeds"), "src/runtime/index.ts"));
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

const chosen = process.argv.slice(4);
for (const name of chosen.length > 0 ? chosen : ["pod", "workflows", "json", "bundle"]) {
  const work = works[name];
  assert(work, `there is no work called ${name}`);
  await work();
}
