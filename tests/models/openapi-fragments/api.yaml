openapi: 3.0.3
paths:
  /items: {$ref: paths/items.yaml}
components:
  schemas:
    LibraryItem: {$ref: models/item.yaml}
