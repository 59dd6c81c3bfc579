// Calls the `Tally` server at the address in the first argument.

import assert from "node:assert/strict";
import { once } from "node:events";

import * as grpc from "@grpc/grpc-js";
import { type Amount, TallyService } from "check/tally/v1";

const definition = TallyService satisfies grpc.ServiceDefinition;
const { double, sum, countTo, loop, connect } = definition;
const client = new grpc.Client(process.argv[2] ?? "", grpc.credentials.createInsecure(), {
  "grpc.enable_http_proxy": 0,
});

function parts<In, Out>(method: grpc.MethodDefinition<In, Out>) {
  return [method.path, method.requestSerialize, method.responseDeserialize] as const;
}

function reply<Out>(start: (done: grpc.requestCallback<Out>) => void): Promise<Out | undefined> {
  return new Promise((resolve, reject) => start((error, value) => (error ? reject(error) : resolve(value))));
}

function unary<In, Out>(method: grpc.MethodDefinition<In, Out>, request: In): Promise<Out | undefined> {
  return reply((done) => client.makeUnaryRequest(...parts(method), request, done));
}

const amounts = (...values: bigint[]): Amount[] => values.map((value) => ({ value }));

assert.deepEqual(await unary(double, { value: 2n ** 61n + 1n }), { value: 2n ** 62n + 2n });
await assert.rejects(unary(double, { value: 2n ** 62n }), { code: grpc.status.OUT_OF_RANGE });
assert.deepEqual(await unary(connect, {}), { seconds: 86_400n, nanos: 1 });

const total = reply<Amount>((done) => {
  const stream = client.makeClientStreamRequest(...parts(sum), done);
  for (const amount of amounts(5n, -7n, 1n)) stream.write(amount);
  stream.end();
});
assert.deepEqual(await total, { value: -1n });

assert.deepEqual(await client.makeServerStreamRequest(...parts(countTo), { value: 3n }).toArray(), amounts(1n, 2n, 3n));

// Each answer is awaited before the next question, so the streams must really overlap.
const both = client.makeBidiStreamRequest(...parts(loop));
both.write({ value: 5n });
assert.deepEqual(await once(both, "data"), amounts(5n));
both.write({ value: -7n });
assert.deepEqual(await once(both, "data"), amounts(-2n));
both.end();
await once(both, "status");
client.close();
