properties: {kind: {type: string}, minutes: {type: integer}}
