// Enums on the wire.

import { enumName, type EnumNumbers } from "./enums.js";
import { DataError } from "./error.js";
import { hasOwn } from "./objects.js";
import { keep, type Reader } from "./reader.js";
import { VARINT } from "./wire.js";
import { encode } from "./writer.js";

/** Reads an open enum: a name, or a number that has none. */
export function readEnum<Name extends string>(reader: Reader, numbers: EnumNumbers<Name>): Name | number {
  const number = reader.int32();
  return enumName(numbers, number) ?? number;
}

/** Reads a closed enum, once {@link isListed} has said that it has a name. */
export function readClosedEnum<Name extends string>(reader: Reader, numbers: EnumNumbers<Name>): Name {
  return enumName(numbers, reader.int32()) ?? (Object.keys(numbers)[0] as Name);
}

/** Whether a closed enum lists the next number. If not, the number is kept with the unknown fields. */
export function isListed(reader: Reader, numbers: EnumNumbers, value: object, place?: string): boolean {
  const position = reader.position;
  const hasName = enumName(numbers, reader.int32()) !== undefined;
  reader.position = position;
  if (hasName) return true;
  // An item of a packed list has no tag of its own, so each is written anew, with all of its 64 bits.
  const field = encode((writer, number) => writer.uint64(reader.field, number), reader.uint64());
  keep(value, field, place);
  return false;
}

/** As {@link isListed}, for the value of a map's entry. The whole entry is kept. */
export function isEntryListed(reader: Reader, numbers: EnumNumbers, value: object, place?: string): boolean {
  const { start, position, tag, wire } = reader;
  let hasName = true;
  reader.enter();
  while (reader.next()) {
    if (reader.is(2, VARINT)) hasName = enumName(numbers, reader.int32()) !== undefined;
    else reader.skip();
  }
  reader.leave();
  if (hasName) Object.assign(reader, { start, position, tag, wire });
  else keep(value, reader.input.slice(start, reader.position), place);
  return hasName;
}

/** The number of an enum's value. */
export function enumNumber<Name extends string>(numbers: EnumNumbers<Name>, value: Name | number): number {
  if (typeof value === "number") return value;
  if (!hasOwn(numbers, value)) throw new DataError(`the enum has no value called ${JSON.stringify(value)}`);
  return numbers[value];
}
