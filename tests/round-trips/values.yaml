definitions:
  values.Reading:
    type: object
    required: [document, port]
    properties:
      size: { $ref: "#/definitions/values.Size" }
      count: { type: string }
      document: { $ref: "#/definitions/values.Document" }
      setting:
        type: [number, string, boolean, object]
        properties: { low: { type: integer } }
      port: { type: [integer, string] }
      extra: { type: array }
      prices: { type: array, items: { type: number } }
      trees: { type: object, additionalProperties: { $ref: "#/definitions/values.Tree" } }
      serial: { type: string }
      total: { type: integer }
      wrapped: { type: number }
      level: { type: string }
  values.Size: { type: integer }
  values.Document: {}
  values.Tree:
    anyOf: [{ type: string }, { type: array, items: { $ref: "#/definitions/values.Tree" } }]
