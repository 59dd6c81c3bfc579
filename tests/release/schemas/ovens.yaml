apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: ovens.kitchen.example.com }
spec:
  group: kitchen.example.com
  scope: Namespaced
  names: { kind: Oven, plural: ovens }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            apiVersion: { type: string }
            kind: { type: string }
            metadata: { type: object }
            spec:
              type: object
              required: [racks]
              x-kubernetes-validations: [{ rule: self.racks > 0 }]
              properties:
                racks: { type: integer, format: int32, default: 1 }
                heat: { x-kubernetes-int-or-string: true }
                recipe: { type: object, x-kubernetes-preserve-unknown-fields: true }
                labels: { type: object, additionalProperties: { type: string } }
                timer: { type: object, properties: { name: { type: string } } }
            status:
              type: object
              properties:
                timer: { type: object, properties: { name: { type: string } } }
                conditions:
                  type: array
                  items:
                    type: object
                    required: [status]
                    properties:
                      status: { type: string, enum: ["True", "False", Unknown] }
                      since: { type: string, format: date-time }
