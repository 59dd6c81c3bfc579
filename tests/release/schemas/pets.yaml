openapi: 3.0.3
info: { title: Pets, version: "1" }
paths:
  /kennel:
    get:
      operationId: getKennel
      responses:
        "200":
          description: The kennel.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Kennel" }
components:
  schemas:
    Kennel:
      type: object
      required: [id]
      properties:
        id: { type: string, readOnly: true }
        keeper: { type: string, nullable: true }
        pets: { type: array, items: { $ref: "#/components/schemas/Pet" } }
        bowl: { $ref: "#/components/schemas/Bowl" }
    Bowl:
      properties: { litres: { type: number } }
    Pet:
      type: object
      required: [species]
      properties: { species: { type: string } }
      discriminator: { propertyName: species }
    Dog:
      allOf:
        - $ref: "#/components/schemas/Pet"
        - { type: object, properties: { tricks: { type: integer, format: int32 } } }
