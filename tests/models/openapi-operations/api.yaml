openapi: 3.1.0
paths:
  x-note: {get: {operationId: notAnOperation, parameters: [{name: a, in: query}]}}
  /books/{id}:
    parameters:
      - {name: id, in: path, schema: {type: integer}}
      - {name: view, in: query, schema: {enum: [short, long]}}
    get:
      parameters:
        - {name: id, in: query, schema: {type: string}}
        - {name: Accept, in: header, schema: {type: string}}
        - {name: filter, in: query, content: {application/json: {schema: {properties: {year: {type: integer}}}}}}
        - $ref: '#/components/parameters/order'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          content:
            text/plain: {schema: {type: string}}
            application/vnd.shelf.cover+json: {schema: {properties: {url: {type: string}}}}
            application/json: {schema: {$ref: '#/components/schemas/Book'}}
        '202': {content: {application/json: {schema: {$anchor: queued, properties: {job: {type: string}}}}}}
        '404': {$ref: '#/components/responses/Missing'}
        '500': {content: {application/json: {schema: {$ref: '#/components/schemas/Problem'}}}}
    put:
      operationId: saveBook
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SaveBookRequest'}}}}
      responses:
        '204': {description: Saved.}
        '409': {content: {application/json: {schema: {$ref: '#queued'}}}}
      callbacks:
        indexed:
          '{$request.body#/hook}': {post: {requestBody: {$ref: '#/components/requestBodies/Event'}}}
    patch:
      operationId: saveBook
      requestBody:
        content:
          multipart/form-data: {schema: {properties: {cover: {type: string, format: binary}}}}
          application/x-www-form-urlencoded: {schema: {properties: {cover: {type: string, format: binary}}}}
webhooks:
  bookLost: {post: {requestBody: {$ref: '#/components/requestBodies/Event'}}}
components:
  schemas:
    Book: {properties: {title: {type: string}}}
    Problem: {properties: {detail: {type: string}}}
    SaveBookRequest: {properties: {hook: {type: string}}}
  parameters:
    order: {name: order, in: query, schema: {enum: [up, down]}}
    limit: {name: limit, in: query, required: true, schema: {type: integer}}
  requestBodies:
    Event: {content: {application/json: {schema: {properties: {at: {type: string}}}}}}
  responses:
    Missing: {content: {application/problem+json: {schema: {properties: {what: {type: string}}}}}}
