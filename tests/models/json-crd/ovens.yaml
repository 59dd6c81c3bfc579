apiVersion: v1
kind: Namespace
metadata: { name: kitchen }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: kitchen.example.com
  names: { kind: Oven, plural: ovens }
  scope: Cluster
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: { type: object, properties: { name: { type: string, maxLength: 8 } } }
            spec:
              type: object
              x-kubernetes-preserve-unknown-fields: true
              properties:
                shelves: { type: integer }
                port: { x-kubernetes-int-or-string: true }
                power: { x-kubernetes-int-or-string: true, pattern: "^[0-9]+([KMGTPE]i)?$" }
                timer: { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
    - name: v1alpha1
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: kitchen.example.com
  names: { kind: Sink, plural: sinks }
  version: v1
  validation: { openAPIV3Schema: { properties: { litres: { type: number } } } }
