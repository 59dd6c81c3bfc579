get:
  operationId: listItems
  responses:
    '200': {$ref: ../responses/items.yaml}
    '500': {$ref: ../responses/failure.yaml}
post:
  operationId: addItem
  requestBody: {content: {application/json: {schema: {$ref: ../models/item.yaml}}}}
  responses:
    '500': {$ref: ../responses/failure.yaml}
