// Creates a workflow on an Argo Server, and prints what the server then has: `node main.js HOST:PORT FILE`.

import { readFileSync } from "node:fs";

import * as grpc from "@grpc/grpc-js";
import { fromJsonWorkflow, stringifyWorkflow } from "check/argoproj/workflow/v1alpha1";
import { createWorkflowCreateRequest, createWorkflowGetRequest, WorkflowServiceService } from "check/workflow";
import { parse } from "yaml";

const { createWorkflow, getWorkflow } = WorkflowServiceService;
const [server = "", file = ""] = process.argv.slice(2);
const client = new grpc.Client(server, grpc.credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });

function call<In, Out>(method: grpc.MethodDefinition<In, Out>, request: In): Promise<Out> {
  return new Promise((resolve, reject) => {
    client.makeUnaryRequest(method.path, method.requestSerialize, method.responseDeserialize, request, (error, reply) =>
      reply === undefined ? reject(error) : resolve(reply),
    );
  });
}

const workflow = fromJsonWorkflow(parse(readFileSync(file, "utf8")));

const namespace = "default";
const created = await call(createWorkflow, createWorkflowCreateRequest({ namespace, workflow }));

const name = created.metadata.name ?? "";
const stored = await call(getWorkflow, createWorkflowGetRequest({ namespace, name }));
console.log(stringifyWorkflow(stored));
client.close();
