# Both lists have most members of `JobCondition`, with their text. Only `jobConditions` is a copy of it.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: { kind: Backup, plural: backups }
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            conditions:
              type: array
              items:
                description: BackupCondition describes a backup.
                type: object
                properties: &members
                  type: { type: string, description: Type of the condition. }
                  status: { type: string, description: Status of the condition. }
                  reason: { type: string, description: The reason for the last change. }
                  message: { type: string, description: A message about the last change. }
            jobConditions:
              type: array
              items: { description: JobCondition describes a job., type: object, properties: *members }
