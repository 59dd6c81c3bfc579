content: {application/json: {schema: {properties: {items: {type: array, items: {$ref: ../models/item.yaml}}}}}}
