openapi: 3.0.3
paths:
  /loop: {$ref: '#/paths/~1loop'}
  /books:
    get:
      parameters: [{name: limit}]
      responses:
        '200': Fine
        '404': {$ref: '#/components/responses/Mising'}
    put:
      parameters: {name: limit, in: query}
components:
  responses:
    Missing: {description: Not there.}
