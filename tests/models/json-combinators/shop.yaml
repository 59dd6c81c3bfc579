$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Item:
    type: object
    required: [name]
    properties:
      name: { type: string }
      size: { type: object, properties: { grams: { type: integer, format: int32 } } }
      stock: { type: integer, minimum: 0, maximum: 18446744073709551615 }
  # One record, whose `size` is still ItemSize.
  Offer:
    allOf: [{ $ref: "#/$defs/Item" }]
    required: [cents]
    properties: { cents: { type: integer } }
  # Only constraints are added, so this is Item.
  ShortItem: { $ref: "#/$defs/Item", properties: { name: { maxLength: 8 } }, minProperties: 1 }
  # A combinator that only constrains leaves a record.
  Contact:
    type: object
    properties: { phone: { type: string }, email: { type: [string, "null"] } }
    oneOf: [{ required: [phone] }, { required: [email] }]
  # Shared members go into each variant, and the tags become constants.
  Payment:
    type: object
    properties: { cents: { type: integer } }
    oneOf:
      - { required: [by], properties: { by: { enum: [card] }, digits: { type: string } } }
      - { required: [by], properties: { by: { const: cash } } }
  # With no tag, variants are named for what they require.
  Pickup:
    oneOf:
      - { required: [locker], properties: { locker: { type: integer } } }
      - { required: [counter], properties: { counter: { type: string } } }
  Parcel:
    type: object
    properties: { abroad: { type: boolean } }
    if: { properties: { abroad: { const: true } } }
    then: { properties: { duty: { type: number }, forms: { type: array, items: { type: string } }, code: { type: string } } }
    else: { properties: { code: { type: integer } } }
  Colour:
    anyOf: [{ const: red }, { enum: [green, blue] }, { type: string, pattern: "^#" }, { type: "null" }]
  Shelf:
    type: object
    properties:
      colour: { $ref: "#/$defs/Colour" }
      categories: { type: array, items: { properties: { label: { type: string } } } }
      spot: { type: array, prefixItems: [{ title: aisle, type: string }, { type: integer }] }
      prices: { type: object, patternProperties: { "^[A-Z]{3}$": { type: number } }, additionalProperties: false }
    patternProperties: { "^(min|max)Load$": { type: integer }, "^x\\-": { type: string } }
    unevaluatedProperties: { type: boolean }
  Nested: { anyOf: [{ type: string }, { type: array, items: { anyOf: [{ $ref: "#/$defs/Nested" }, { type: number }] } }] }
