# Kubernetes' definitions are known by their keys, even if their schemas are in other files.
openapi: 3.0.3
info: { title: Quotas, version: "1" }
paths: {}
components:
  schemas:
    io.k8s.api.core.v1.Limit: { $ref: limit.yaml }
    io.k8s.apimachinery.pkg.api.resource.Quantity: { $ref: quantity.yaml }
