openapi: 3.0.3
paths:
  /pets: { $ref: "https://example.com/never-read.yaml" }
components:
  schemas:
    # The heirs are found through `allOf`, and a pet of another sort is a PetBase.
    Pet:
      type: object
      required: [sort]
      properties: { sort: { type: string }, name: { type: string, nullable: true } }
      discriminator: { propertyName: sort, mapping: { hound: Dog } }
    Cat: { allOf: [{ $ref: "#/components/schemas/Pet" }, { properties: { lives: { type: integer } } }] }
    Dog: { allOf: [{ $ref: "#/components/schemas/Pet" }, { properties: { tricks: { type: integer } } }] }
    # The parent lists its heirs, which would be a loop in plain JSON Schema.
    Home:
      type: object
      properties: { sort: { type: string }, pet: { nullable: true, allOf: [{ $ref: "#/components/schemas/Pet" }] } }
      oneOf: [{ $ref: "#/components/schemas/Flat" }, { $ref: "#/components/schemas/Farm" }]
      discriminator: { propertyName: sort, mapping: { flat: "#/components/schemas/Flat" } }
    Flat: { allOf: [{ $ref: "#/components/schemas/Home" }, { required: [floor], properties: { floor: { type: integer } } }] }
    Farm: { allOf: [{ $ref: "#/components/schemas/Home" }, { required: [acres], properties: { acres: { type: number } } }] }
