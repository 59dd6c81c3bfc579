properties: {kind: {type: string}, shelf: {$ref: 'common.yaml#/shelf'}}
