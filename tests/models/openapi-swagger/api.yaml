swagger: "2.0"
paths:
  /books:
    post:
      operationId: addBook
      parameters:
        - $ref: '#/parameters/NewBook'
        - {name: tags, in: query, required: true, type: array, items: {type: string, enum: [new, used]}}
      responses:
        default: {schema: {type: array, items: {$ref: '#/definitions/Book'}}}
  /covers:
    post:
      operationId: addCover
      consumes: [multipart/form-data]
      parameters:
        - {name: image, in: formData, type: file, required: true}
        - {name: width, in: formData, type: integer, format: int32}
      responses:
        '400': {$ref: '#/responses/Refused'}
parameters:
  NewBook: {name: body, in: body, schema: {properties: {title: {type: string}}}}
responses:
  Refused: {schema: {properties: {why: {type: string}}}}
definitions:
  Book: {properties: {title: {type: string}, note: {x-nullable: true, properties: {text: {type: string}}}}}
