// Exact arithmetic on quantities. Each function throws a `DataError` for text that is not a quantity.

import * as amounts from "./amount.js";
import { DataError } from "./error.js";
import type { Quantity } from "./kubernetes.js";

function valueOf(quantity: Quantity): amounts.Amount {
  return amounts.amountOf(amounts.spellingOf(String(quantity).trim()));
}

/** Whether Kubernetes can read it. Decoding keeps any text. */
export function isQuantity(quantity: Quantity): boolean {
  try {
    valueOf(quantity);
    return true;
  } catch (error) {
    if (error instanceof DataError) return false;
    throw error;
  }
}

/** The same quantity as Go writes it: `"1.5Gi"` becomes `"1536Mi"`, and `0.5` becomes `"500m"`. */
export function canonicalQuantity(quantity: Quantity): string {
  const text = String(quantity).trim();
  return amounts.isKeptByGo(amounts.spellingOf(text)) ? text : amounts.spell(valueOf(text));
}

/** -1, 0 or 1, as the first is less than, equal to or more than the second. `"1Ki"` equals `1024`. */
export function compareQuantities(left: Quantity, right: Quantity): number {
  return amounts.compare(valueOf(left), valueOf(right));
}

/** The sum, with the kind of suffix of the first term that is not zero. */
export function addQuantities(...terms: readonly Quantity[]): string {
  return amounts.spell(terms.map(valueOf).reduce(amounts.add, amounts.wholeAmount(0n)));
}

/** The first less the second. */
export function subtractQuantities(left: Quantity, right: Quantity): string {
  return amounts.spell(amounts.add(valueOf(left), amounts.negate(valueOf(right))));
}

/** The product with a whole number. */
export function multiplyQuantity(quantity: Quantity, factor: number | bigint): string {
  return amounts.spell(amounts.multiply(valueOf(quantity), BigInt(factor)));
}

/** The value, rounded away from zero. */
export function quantityToBigInt(quantity: Quantity): bigint {
  return amounts.inUnits(valueOf(quantity), 0);
}

/** The value in thousandths, as CPU is counted, rounded away from zero. */
export function quantityToMillis(quantity: Quantity): bigint {
  return amounts.inUnits(valueOf(quantity), -3);
}

/** The nearest `number`. */
export function quantityToNumber(quantity: Quantity): number {
  return amounts.toNumber(valueOf(quantity));
}
