openapi: 3.2.0
info: {title: Zoo, version: "1"}
paths:
  /pens/{id}/animals:
    post:
      operationId: admitAnimal
      summary: Admit an animal
      parameters:
        - {name: id, in: path, schema: {type: integer}}
        - {name: dry-run, in: query, schema: {type: boolean}}
      requestBody:
        content:
          application/json:
            schema: {required: [animal], properties: {animal: {$ref: '#/components/schemas/Animal'}}}
      responses:
        '201': {description: Admitted., content: {application/json: {schema: {$ref: '#/components/schemas/Keeper'}}}}
components:
  schemas:
    Visit:
      type: object
      required: [starts]
      properties:
        starts: {type: string, format: date-time}
        ends: {type: string, format: date-time, default: "2030-01-01T00:00:00Z"}
    Animal:
      type: object
      required: [species]
      properties: {species: {type: string}, name: {type: string}}
      discriminator: {propertyName: species, mapping: {owl: Owl}}
    Bird:
      allOf: [{$ref: '#/components/schemas/Animal'}, {required: [wingspan], properties: {wingspan: {type: number}}}]
    Owl:
      $ref: '#/components/schemas/Bird'
      properties: {hoots: {type: integer}}
    Otter:
      x-discriminator-value: otter
      allOf: [{$ref: '#/components/schemas/Animal'}, {properties: {pebble: {type: boolean}}}]

    Ticket:
      oneOf: [{$ref: '#/components/schemas/Pass'}, {$ref: '#/components/schemas/Tour'}]
      discriminator: {propertyName: plan, mapping: {day: Pass, year: Pass, tour: Tour}}
    Gift:
      oneOf: [{$ref: '#/components/schemas/Pass'}, {$ref: '#/components/schemas/Tour'}]
      discriminator: {propertyName: plan, mapping: {gift-pass: Pass, gift-tour: Tour}}
    Pass: {required: [plan], properties: {plan: {type: string}, cents: {type: integer}}}
    Tour: {properties: {guide: {type: string}}}

    Census:
      oneOf: [{$ref: '#/components/schemas/Tally'}, {$ref: '#/components/schemas/Roll'}]
      discriminator: {propertyName: version, mapping: {'1': Tally, '2': Roll}}
    Tally: {required: [version], properties: {version: {type: integer}, heads: {type: integer}}}
    Roll: {required: [version], properties: {version: {type: integer}, names: {items: {type: string}}}}
    Checkup:
      oneOf:
        - {title: Well, required: [ok], properties: {ok: {const: true}}}
        - {title: Ill, required: [ok, cause], properties: {ok: {enum: [false]}, cause: {type: string}}}
    Sign:
      oneOf: [{$ref: '#/components/schemas/Arrow'}, {$ref: '#/components/schemas/Plaque'}]
      discriminator: {propertyName: kind, defaultMapping: Plaque}
    Arrow: {properties: {kind: {const: Arrow}, degrees: {type: number}}}
    Plaque: {properties: {kind: {type: string}, text: {type: string}}}

    Keeper:
      required: [id, name, pin]
      properties: {id: {type: integer, readOnly: true}, name: {type: string}, pin: {type: string, writeOnly: true}}
      additionalProperties: true
    Pen:
      required: [celsius, diet, place, lamp]
      properties:
        celsius: {type: integer, default: 18}
        diet: {$ref: '#/components/schemas/Diet', default: 5}
        place: {$ref: '#/components/schemas/Place'}
        lamp: {properties: {watts: {type: integer}}, default: {watts: 40}}
        shift: {oneOf: [{const: 0, title: Early}, {const: 1, title: Late, description: After noon.}]}
        fence: {enum: [mesh]}
        visits: {type: integer, example: 9223372036854776000}
    Diet: {type: integer, enum: [1, 2, 5], x-enum-varnames: [Hay, Fruit, Fish]}
    Place: {type: array, prefixItems: [{type: number}, {type: number}, {type: string}], minItems: 2, items: false}
    Camera: {required: [address], properties: {address: {$ref: '#/components/schemas/Address'}}}
    Address: {type: string}
