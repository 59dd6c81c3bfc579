apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: { kind: Oven, plural: ovens }
  versions:
    - name: v1
      deprecated: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [mode]
          properties:
            mode: { type: string, default: bake }
            cleaned: { type: string, format: date-time }
            heat:
              type: integer
              x-kubernetes-validations:
                - rule: self >= oldSelf
                - rule: math.greatest(self, 0) < 300
