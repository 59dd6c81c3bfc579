$defs:
  Ping: { $ref: "#/$defs/Pong" }
  Pong: { allOf: [{ $ref: "#/$defs/Ping" }] }
  Echo: { $ref: "#/$defs/Echo" }
