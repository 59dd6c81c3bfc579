// Makes gRPC calls from one generated package to another, whose server answers with what it was sent.
//
// The arguments are the client's package and the server's. Each line of standard input is a call,
// and gets a line with what the server saw and what came back, or with an error.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

import * as grpc from "@grpc/grpc-js";

const [clientFolder, serverFolder] = process.argv.slice(2);
const lines = readFileSync(0, "utf8").split("\n");
const calls = lines.filter((line) => line !== "").map((line) => JSON.parse(line));
const load = (folder, name) => import(pathToFileURL(`${folder}/dist/src/${name}/index.js`).href);

let received;

function echo({ request }, answer) {
  received = request;
  answer(null, request);
}

const server = new grpc.Server();
for (const name of new Set(calls.map((call) => call.package))) {
  const { EchoService } = await load(serverFolder, name);
  server.addService(EchoService, Object.fromEntries(Object.keys(EchoService).map((method) => [method, echo])));
}
const port = await promisify(server.bindAsync.bind(server))("127.0.0.1:0", grpc.ServerCredentials.createInsecure());
const client = new grpc.Client(`127.0.0.1:${port}`, grpc.credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
const ask = promisify(client.makeUnaryRequest.bind(client));

for (const { package: name, ident, document } of calls) {
  const [ours, theirs] = await Promise.all([load(clientFolder, name), load(serverFolder, name)]);
  const { path, requestSerialize, responseDeserialize } = ours.EchoService[ident.toLowerCase()];
  const itemOf = (side, call) => JSON.parse(side[`stringify${ident}Call`](call)).item;
  try {
    const request = ours[`parse${ident}Call`](JSON.stringify({ item: document }));
    const response = await ask(path, requestSerialize, responseDeserialize, request);
    console.log(JSON.stringify({ seen: itemOf(theirs, received), returned: itemOf(ours, response) }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
client.close();
server.forceShutdown();
