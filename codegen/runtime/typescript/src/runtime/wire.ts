// What protobuf's reader and writer share.

import { DataError } from "./error.js";

export const VARINT = 0;
export const FIXED64 = 1;
export const LENGTH = 2;
export const START_GROUP = 3;
export const END_GROUP = 4;
export const FIXED32 = 5;
/** Stands for the wire type where there is no tag, as in a packed list. */
export const ANY_WIRE = -1;

/** How deeply messages may nest. */
export const MAX_WIRE_DEPTH = 100;

/** Scratch space for taking numbers apart. */
export const WORD = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** An error inside the fields with these numbers. Signs and zeros are dropped. */
export function wireError(reason: string, numbers: readonly number[]): DataError {
  const path = numbers.filter((number) => number !== 0).map(Math.abs);
  return new DataError(reason, path, path.length === 0 ? "" : `field ${path.join(".")}`);
}
