swagger: "2.0"
info: { title: Garden, version: v1 }
paths: {}
definitions:
  io.k8s.api.garden.v1.Bed:
    type: object
    required: [soil]
    x-kubernetes-group-version-kind: [{ group: garden.example.com, version: v1, kind: Bed }]
    properties:
      apiVersion: { type: string }
      kind: { type: string }
      metadata: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
      area: { type: integer, format: int64 }
      width: { type: integer, format: int32 }
      soil: { type: string }
      helpers: { type: object, additionalProperties: { type: array, items: { type: string } } }
  io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    type: object
    properties:
      name: { type: string }
      creationTimestamp: { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.Time" }
  io.k8s.apimachinery.pkg.apis.meta.v1.Time: { type: string, format: date-time }
