$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  # With no `type`, a chain may end in anything but an object.
  Chain:
    properties:
      next: {$ref: "#/$defs/Chain"}
    required: [next]
  Endless:
    oneOf:
      - {type: object, properties: {left: {$ref: "#/$defs/Endless"}}, required: [left]}
      - {type: object, properties: {right: {$ref: "#/$defs/Endless"}}, required: [right]}
  Tally:
    anyOf:
      - {type: object, properties: {total: {type: integer}}, additionalProperties: {type: integer}}
      - {type: object, additionalProperties: {type: [string, "null"]}}
