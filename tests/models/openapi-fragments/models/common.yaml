shelf: {properties: {row: {type: integer}}}
failure_members: {why: {type: string}, level: {enum: [mild, grave]}}
