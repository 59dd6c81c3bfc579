type: object
properties:
  a: [1,
 b: }
