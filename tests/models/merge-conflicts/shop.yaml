definitions:
  shop.Order:
    type: object
    properties:
      id: { type: integer }
      tags: { type: string }
      price: { type: number }
      buyer: { $ref: "#/definitions/shop.Ledger" }
  shop.Ledger:
    type: object
    properties:
      debit: { type: integer }
      credit: { type: string }
  shop.Customer: { type: string }
  shop.State: { type: string, enum: [OPEN, LOST] }
