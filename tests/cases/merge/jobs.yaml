apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: jobs.example.com
  names: { kind: Job, plural: jobs }
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                items: { type: array, items: { x-kubernetes-preserve-unknown-fields: true } }
                budget: { type: number }
                plugin: { type: object, x-kubernetes-preserve-unknown-fields: true }
                stages: { type: array, items: { type: array, items: { type: string } } }
                limit: { x-kubernetes-int-or-string: true }
                filter: { x-kubernetes-preserve-unknown-fields: true }
                body: { type: object, x-kubernetes-preserve-unknown-fields: true }
                options: { type: object, x-kubernetes-preserve-unknown-fields: true }
                labels: { type: object, additionalProperties: { type: string } }
                source:
                  type: object
                  required: [bucket, key]
                  properties: { bucket: { type: string }, region: { type: string }, key: { type: string } }
                sink:
                  type: object
                  required: [bucket]
                  properties: { bucket: { type: string }, region: { type: string }, key: { type: string } }
                owner: { type: string, description: Who asked for the job. }
                token: { type: string, format: byte }
