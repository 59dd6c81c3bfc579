$schema: http://json-schema.org/draft-07/schema#
type: object
properties:
  entries: { type: array, items: { $ref: "#/definitions/entry" } }
  span: { type: array, items: [{ type: integer }, { type: integer }], additionalItems: false }
definitions:
  entry:
    type: object
    properties: { memo: { type: string } }
    oneOf:
      - { required: [credit], properties: { credit: { type: number } } }
      - { required: [debit], properties: { debit: { type: number } } }
