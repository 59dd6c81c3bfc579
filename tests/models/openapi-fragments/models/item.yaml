oneOf: [{$ref: Book.yaml}, {$ref: disc.yaml}]
discriminator: {propertyName: kind, mapping: {cd: disc.yaml}}
