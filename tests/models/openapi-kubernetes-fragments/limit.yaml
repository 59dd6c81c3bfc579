type: object
properties:
  count: { type: integer }
  size: { $ref: quantity.yaml }
