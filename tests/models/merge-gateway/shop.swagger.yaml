swagger: "2.0"
definitions:
  v1Order:
    type: object
    properties:
      state: { $ref: "#/definitions/OrderState" }
      cents: { type: string, format: int64 }
      placed: { $ref: "#/definitions/google.protobuf.Timestamp" }
      metadata: { $ref: "#/definitions/k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta" }
  OrderState: { type: string, enum: [OPEN] }
  google.protobuf.Timestamp: { type: string, format: date-time }
  k8s.io.apimachinery.pkg.apis.meta.v1.ObjectMeta:
    type: object
    properties:
      creationTimestamp: { $ref: "#/definitions/v1Time" }
  # A gateway lists the fields of a message that is a string in JSON.
  v1Time:
    type: object
    properties: { seconds: { type: string, format: int64 }, nanos: { type: integer } }
  # Only the config pairs a key that has no part of the package.
  Coupon:
    type: object
    properties: { code: { type: string } }
  # It has a message's name and none of its members.
  v1Status:
    type: object
    properties: { code: { type: integer } }
