// The few rules that join values' bytes into a message. The codecs under test have no part in it.
// Bytes are written as hexadecimal text, which compares and prints well.

import type { Part } from "./description.js";

export const DELIMITED = 2;

/** One value of a field: its wire type, and its bytes with no tag or length. */
export type Item = [wireType: number, bytes: string];

function varint(number: number): string {
  if (number < 0x80) return number.toString(16).padStart(2, "0");
  return ((number % 0x80) + 0x80).toString(16) + varint(Math.floor(number / 0x80));
}

export function field(number: number, [wireType, bytes]: Item): string {
  return varint(number * 8 + wireType) + (wireType === DELIMITED ? varint(bytes.length / 2) : "") + bytes;
}

function group(number: number, bytes: string): string {
  return varint(number * 8 + 3) + bytes + varint(number * 8 + 4);
}

/** The bytes of a member that holds these items. */
export function member(part: Part, number: number, items: Item[]): string {
  if (part.packed && items.length > 0) return field(number, [DELIMITED, items.map(([, bytes]) => bytes).join("")]);
  const each = (item: Item): string => {
    if (part.group) return group(number, item[1]);
    return part.item ? group(1, field(2, [0, varint(number)]) + field(3, item)) : field(number, item);
  };
  return items.map(each).join("");
}
