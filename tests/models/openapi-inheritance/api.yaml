openapi: 3.1.0
components:
  schemas:
    # The top lists its children, and maps its grandchildren too.
    Fish:
      oneOf: [{$ref: '#/components/schemas/Shark'}, {$ref: '#/components/schemas/Cod'}]
      required: [kind]
      properties: {kind: {type: string}}
      discriminator: {propertyName: kind, mapping: {shark: Shark, white: White}}
    Cod: {allOf: [{$ref: '#/components/schemas/Fish'}, {properties: {liver: {type: boolean}}}]}
    Shark: {allOf: [{$ref: '#/components/schemas/Fish'}, {properties: {teeth: {type: integer}}}]}
    White: {allOf: [{$ref: '#/components/schemas/Shark'}, {properties: {scars: {type: integer}}}]}

    # One tag stands for a whole union.
    Gear:
      oneOf: [{$ref: '#/components/schemas/Net'}, {$ref: '#/components/schemas/Rod'}]
      discriminator: {propertyName: kind, mapping: {net: Net, rod: Rod}}
    Net:
      oneOf:
        - {title: Trawl, required: [kind, depth], properties: {kind: {type: string}, depth: {type: integer}}}
        - {title: Seine, required: [kind, floats], properties: {kind: {type: string}, floats: {type: integer}}}
    Rod: {required: [kind], properties: {kind: {type: string}, bait: {enum: [1, 3], allOf: [{$ref: '#/components/schemas/Bait'}]}}}
    Bait: {type: integer, oneOf: [{const: 1, title: Worm}, {const: 2, title: Fly}, {const: 3, title: Spoon}]}

    # Children that add nothing are still variants of their own.
    Boat: {required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind}}
    Dinghy: {allOf: [{$ref: '#/components/schemas/Boat'}]}
    Skiff: {allOf: [{$ref: '#/components/schemas/Boat'}, {type: object}]}
