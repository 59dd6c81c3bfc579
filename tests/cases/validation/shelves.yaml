apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: { kind: Shelf, plural: shelves }
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            label: { type: string, pattern: '^(?i)[[:alpha:]]\p{Han}$' }
            network: { type: string, format: cidr }
            notes: { type: object, minProperties: 1, additionalProperties: { type: string } }
            slots:
              type: array
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [row]
              items: { type: object, properties: { row: { type: integer, default: 1 } } }
