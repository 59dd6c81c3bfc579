// Calls the `Estimator` server at the address in the first argument.

import assert from "node:assert/strict";

import * as grpc from "@grpc/grpc-js";
import { EstimatorService } from "check/karmada/pkg/estimator/service";

const Estimator = grpc.makeClientConstructor(EstimatorService, "Estimator");
const client = new Estimator(process.argv[2] ?? "", grpc.credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });

function call<In, Out>(method: grpc.MethodDefinition<In, Out>, request: In): Promise<Out | undefined> {
  return new Promise((resolve, reject) => {
    const done: grpc.requestCallback<Out> = (error, value) => (error ? reject(error) : resolve(value));
    client.makeUnaryRequest(method.path, method.requestSerialize, method.responseDeserialize, request, done);
  });
}

const { maxAvailableReplicas, getUnschedulableReplicas } = EstimatorService;
const resourceRequest = { cpu: "500m" };
const nodeClaim = { tolerations: [{ key: "gpu", operator: "Exists" }] };

const tolerant = await call(maxAvailableReplicas, { replicaRequirements: { resourceRequest, nodeClaim } });
assert.deepEqual(tolerant, { maxReplicas: 8 });
assert.deepEqual(await call(maxAvailableReplicas, { replicaRequirements: { resourceRequest } }), { maxReplicas: 0 });
await assert.rejects(call(maxAvailableReplicas, {}), { code: grpc.status.INVALID_ARGUMENT });

const waiting = await call(getUnschedulableReplicas, { unschedulableThreshold: 9_007_199_254_740_993n });
assert.deepEqual(waiting, { unschedulableReplicas: 993 });
client.close();
