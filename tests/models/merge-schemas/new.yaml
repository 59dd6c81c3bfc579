definitions:
  acme.v1.Port:
    type: object
    properties:
      number: { type: integer, format: int32 }
      bytes: { type: integer, format: int64 }
      protocol: { type: string, enum: [TCP] }
      note: { type: [string, "null"] }
      owner: { $ref: "#/definitions/acme.v1.Owner" }
  acme.v1.Owner:
    type: object
    required: [name, team]
    properties: { name: { type: string }, team: { type: string } }
  io.k8s.api.core.v1.Lifecycle:
    type: object
    properties: { preStop: { $ref: "#/definitions/io.k8s.api.core.v1.LifecycleHandler" } }
  io.k8s.api.core.v1.LifecycleHandler:
    type: object
    properties: { sleep: { type: integer } }
