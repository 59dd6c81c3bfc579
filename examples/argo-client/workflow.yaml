# A workflow that uses each kind of type whose JSON differs from its message.
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: greet-
spec:
  entrypoint: main
  templates:
    - name: main
      steps: # `ParallelSteps` is its one field, a list
        - - name: greet
            template: say
            arguments:
              parameters: [{ name: who, value: "{{item}}" }]
            withItems: [world, 42, true] # `Item` is JSON held as bytes
        - - name: notify
            template: notify
    - name: say
      inputs:
        parameters: [{ name: who }]
        artifacts:
          - name: words
            path: /tmp/words
            s3: { endpoint: s3.example.com, bucket: greetings, key: words.txt } # `S3Bucket` is inlined
      retryStrategy: { limit: 3 }
      script: # and so is Kubernetes' `Container`
        image: alpine:3
        command: [sh]
        source: echo "hello {{inputs.parameters.who}}"
        resources:
          limits: { cpu: 500m }
      metrics:
        prometheus:
          - name: greeting_seconds
            help: How long a greeting takes.
            histogram:
              value: "{{duration}}"
              buckets: [0.25, 1, 2.5] # `Amount` is a number held as text
    - name: notify
      plugin: # `Plugin` is its one field, which is JSON held as bytes
        chat: { text: "<done> & dusted", retries: [1, 2] }
