// Calls the `Tally` server at the address in the first argument.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import * as grpc from "@grpc/grpc-js";
import { type Amount, createReceipt, parseReceipt, stringifyReceipt, TallyService } from "check/tally/v1";
import { createChannel, createClient } from "nice-grpc-web";

const definition = TallyService satisfies grpc.ServiceDefinition;
const { double, sum, countTo, loop, connect } = definition;
const Client = grpc.makeClientConstructor(definition, "Tally");
const client = new Client(process.argv[2] ?? "", grpc.credentials.createInsecure(), {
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

const receipt = parseReceipt('{"number":"18446744073709551615","totals":[-1]}');
assert.deepEqual(await unary(definition.closeCall, receipt), { number: "18446744073709551615", totals: ["-1"] });
assert.equal(stringifyReceipt(createReceipt({ totals: ["0"] })), '{"totals":["0"]}');
assert.throws(() => definition.closeCall.requestSerialize(createReceipt({ number: "" })), /digits/);

/** gRPC-web frames a message, or the trailers, with one byte of flags and four of length. */
function frame(flags: number, bytes: Buffer): Buffer {
  const head = Buffer.of(flags, 0, 0, 0, 0);
  head.writeUInt32BE(bytes.length, 1);
  return Buffer.concat([head, bytes]);
}

// A browser needs a proxy such as Envoy in front of the server. This stands for one.
const proxy = createServer(async (request, response) => {
  const [same, message] = [(bytes: Buffer) => bytes, Buffer.concat(await request.toArray()).subarray(5)];
  const replies: Buffer[] = await client.makeServerStreamRequest(request.url ?? "", same, same, message).toArray();
  response.setHeader("content-type", "application/grpc-web+proto");
  response.end(Buffer.concat([...replies.map((each) => frame(0, each)), frame(0x80, Buffer.from("grpc-status: 0"))]));
});
await once(proxy.listen(0, "127.0.0.1"), "listening");
const web = createClient(TallyService, createChannel(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}`));
assert.equal((await web.double({ value: 21n })).value, 42n);
const counted: Amount[] = [];
for await (const amount of web.countTo({ value: 2n })) counted.push(amount);
assert.deepEqual(counted, amounts(1n, 2n));
proxy.close();

client.close();
assert.equal(client.getChannel().getConnectivityState(false), grpc.connectivityState.SHUTDOWN);
