apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: zoo.example.com
  scope: Namespaced
  names: { kind: Kennel, plural: kennels }
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [heating, door, meals]
              properties:
                heating: { type: string, enum: ["True", "False"] }
                door:
                  type: object
                  required: [width]
                  properties: { width: { type: integer }, colour: { type: string } }
                meals: { type: integer, default: 2 }
                cleaned: { type: string, format: date-time }
                size: { x-kubernetes-int-or-string: true }
                toys: { type: object, additionalProperties: { type: string } }
                shifts: { type: array, items: { type: object, additionalProperties: { type: integer } } }
    - name: v1alpha1
      deprecated: true
      deprecationWarning: Use v1.
      schema: { openAPIV3Schema: { type: object } }
