definitions:
  com.example.shop.Order:
    type: object
    required: [id, count]
    properties:
      id: { type: string }
      count: { type: integer }
      gift_note: { type: [string, "null"] }
      tags: { type: array, items: { type: string } }
      state: { type: string, enum: [OPEN] }
      placed: { type: string, format: date-time }
      address:
        type: object
        required: [city]
        properties:
          city: { type: string }
      coupon: { type: string }
  # A quoted 64-bit integer shows that the schema describes ProtoJSON.
  com.example.shop.Ledger:
    type: object
    properties:
      total: { type: string, format: int64 }
  # Not ProtoJSON's Any, so it stays a type of its own.
  google.protobuf.Any:
    type: object
    properties:
      type_url: { type: string }
  # Only one of its 64-bit integers is quoted.
  com.example.shop.Account:
    type: object
    properties:
      debit: { type: integer }
      credits: { type: array, items: { type: string, format: int64 } }
      limit: { type: integer }
