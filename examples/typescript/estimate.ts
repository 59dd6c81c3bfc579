// Reads an Argo workflow from standard input, and asks how many replicas of its first container fit.
//
// Prints the estimator request as JSON, and then as protobuf in hexadecimal.

import { readFileSync } from "node:fs";

import { parseWorkflow } from "schemaweld/argo/v1alpha1";
import {
  encodeMaxAvailableReplicasRequest,
  type MaxAvailableReplicasRequest,
  stringifyMaxAvailableReplicasRequest,
} from "schemaweld/estimator";

const text: string = readFileSync(process.stdin.fd, "utf8");
const { spec } = parseWorkflow(text);
const container = spec.templates?.find((each) => each.container)?.container;
const request: MaxAvailableReplicasRequest = {
  replicaRequirements: {
    nodeClaim: { tolerations: spec.tolerations },
    resourceRequest: container?.resources?.requests,
  },
};
const bytes: Uint8Array = encodeMaxAvailableReplicasRequest(request);

console.log(stringifyMaxAvailableReplicasRequest(request));
console.log(Buffer.from(bytes).toString("hex"));
