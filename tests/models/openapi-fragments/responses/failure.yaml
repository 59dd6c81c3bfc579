content: {application/json: {schema: {properties: {$ref: '../models/common.yaml#/failure_members'}}}}
