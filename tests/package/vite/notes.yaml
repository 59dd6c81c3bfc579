openapi: 3.1.0
info: {title: Notes, version: "1"}
paths:
  /notes:
    post:
      operationId: addNote
      requestBody:
        content:
          application/json:
            schema:
              required: [body]
              properties:
                body: {$ref: '#/components/schemas/Body'}
                tags: {items: {type: string, maxLength: 4}}
components:
  schemas:
    Body:
      oneOf:
        - {required: [kind, text], properties: {kind: {const: text}, text: {type: string}}}
        - {required: [kind, url], properties: {kind: {const: link}, url: {type: string}}}
    Account: {properties: {name: {type: string, pattern: ^never-bundled$}}}
