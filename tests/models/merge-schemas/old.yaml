definitions:
  acme.v1.Port:
    type: object
    properties:
      number: { type: integer }
      bytes: { type: string, format: int64 }
      protocol: { type: string }
      note: { type: string }
      owner:
        type: object
        required: [name]
        properties: { name: { type: string } }
  io.k8s.api.core.v1.Lifecycle:
    type: object
    properties: { preStop: { $ref: "#/definitions/io.k8s.api.core.v1.Handler" } }
  io.k8s.api.core.v1.Handler:
    type: object
    properties: { exec: { type: string } }
