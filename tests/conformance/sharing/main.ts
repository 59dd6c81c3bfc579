// The parts of a Prometheus go into a Deployment with no conversion.

import assert from "node:assert/strict";

import { fromJsonPrometheus } from "../src/coreos/monitoring/v1.js";
import { type DeploymentSpec, toJsonDeploymentSpec } from "../src/kubernetes/api/apps/v1.js";

const term = { topologyKey: "zone", labelSelector: { matchLabels: { app: "metrics" } } };
const parts = {
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } },
  containers: [{ name: "proxy", resources: { limits: { cpu: "250m" } } }],
  tolerations: [{ key: "gpu", tolerationSeconds: 30 }],
};
const { affinity, containers = [], tolerations } = fromJsonPrometheus({ spec: parts }).spec;
assert(affinity !== undefined && tolerations !== undefined);

const spec: DeploymentSpec = { selector: {}, template: { spec: { affinity, containers, tolerations } } };
assert.deepEqual(toJsonDeploymentSpec(spec), { selector: {}, template: { spec: parts } });
console.log("TypeScript put a Prometheus's parts in a Deployment");
