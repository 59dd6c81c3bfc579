apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sites.web.example.com
spec:
  group: web.example.com
  scope: Namespaced
  names: { kind: Site, plural: sites }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          description: A web site, which some identical pods serve.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [template]
              properties:
                instances: { type: integer, format: int32, minimum: 0, default: 1 }
                # A part of Kubernetes' PodTemplateSpec, so it becomes that type.
                template:
                  type: object
                  properties:
                    metadata:
                      type: object
                      properties:
                        labels: { type: object, additionalProperties: { type: string } }
                        annotations: { type: object, additionalProperties: { type: string } }
                    spec:
                      type: object
                      required: [containers]
                      properties:
                        nodeSelector: { type: object, additionalProperties: { type: string } }
                        serviceAccountName: { type: string }
                        containers:
                          type: array
                          x-kubernetes-list-type: map
                          x-kubernetes-list-map-keys: [name]
                          items:
                            type: object
                            required: [name]
                            properties:
                              name: { type: string }
                              image: { type: string }
                              command: { type: array, items: { type: string } }
                              args: { type: array, items: { type: string } }
                              resources:
                                type: object
                                properties:
                                  limits: &quantities
                                    type: object
                                    additionalProperties:
                                      x-kubernetes-int-or-string: true
                                      pattern: '^[0-9]+(\.[0-9]+)?([KMGTPE]i|[mkMGTPE])?$'
                                  requests: *quantities
            status:
              type: object
              properties:
                requests:
                  <<: *quantities
                  description: What all of the site's pods request together.
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status, reason, message, lastTransitionTime]
                    properties:
                      type: { type: string }
                      status: { type: string, enum: ["True", "False", Unknown] }
                      reason: { type: string }
                      message: { type: string }
                      observedGeneration: { type: integer, format: int64 }
                      lastTransitionTime: { type: string, format: date-time }
