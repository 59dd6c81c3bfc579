import type { DataError } from "./error.js";
import { isWellFormed } from "./objects.js";
import { END_GROUP, FIXED32, FIXED64, LENGTH, MAX_WIRE_DEPTH, START_GROUP, VARINT, WORD, wireError } from "./wire.js";

/** Writes the fields of a message. */
export type Write<T> = (writer: Writer, value: T) => void;

/** Bytes with a buffer of their own, as `fetch` and `Blob` want them. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** The field number for an item of a packed list, which has no tag. */
export const PACKED = 0;

const UTF8 = /* @__PURE__ */ new TextEncoder();

/** A string up to this long is copied character by character. */
const LONGEST_COPIED_STRING = 64;

/** The last writer, whose buffer the next message reuses. */
let spare: Writer | undefined;

/** Writes a whole message. Throws a `DataError` for a value that its field cannot hold. */
export function encode<T>(write: Write<T>, value: T): Bytes {
  const writer = spare ?? new Writer();
  spare = undefined;
  write(writer, value);
  const bytes = writer.take();
  if (bytes.length <= 0x100000) spare = writer;
  return bytes;
}

/** A growing buffer of protobuf fields. */
export class Writer {
  private buffer = new ArrayBuffer(1024);
  private output = new Uint8Array(this.buffer);
  private view = new DataView(this.buffer);
  private position = 0;
  private depth = 0;
  /** The numbers of the open fields, and where the content of each starts. */
  private readonly trail: number[] = [];
  private readonly starts: number[] = [];

  /** The bytes so far. The writer starts again. */
  take(): Bytes {
    const bytes = this.output.slice(0, this.position);
    this.position = 0;
    return bytes;
  }

  refuse(field: number, reason: string): DataError {
    return wireError(reason, [...this.trail.slice(0, this.depth), field]);
  }

  private reserve(size: number): void {
    if (this.position + size <= this.output.length) return;
    const larger = new Uint8Array((this.buffer = new ArrayBuffer(2 * (this.position + size))));
    larger.set(this.output);
    this.output = larger;
    this.view = new DataView(this.buffer);
  }

  /** Writes a tag, and leaves room for any number after it. */
  private tag(field: number, wire: number): void {
    if (this.position + 16 > this.output.length) this.reserve(16);
    if (field > 15) this.varint((field << 3) | wire, 0);
    else if (field !== PACKED) this.output[this.position++] = (field << 3) | wire;
  }

  private varint(low: number, high: number): void {
    const output = this.output;
    let position = this.position;
    while (high !== 0 || low >>> 7 !== 0) {
      output[position++] = low | 0x80;
      low = (low >>> 7) | (high << 25);
      high >>>= 7;
    }
    output[position] = low;
    this.position = position + 1;
  }

  private fixedWidth(field: number, wire: number, size: number): this {
    this.tag(field, wire);
    for (let index = 0; index < size; index++) this.output[this.position++] = WORD.getUint8(index);
    return this;
  }

  private check(field: number, value: unknown, fits: boolean): void {
    if (!fits) throw this.refuse(field, `the field cannot hold ${String(value)}`);
  }

  /** Puts a 64-bit integer in {@link WORD}. */
  private split(field: number, value: number | bigint, isSigned: boolean): void {
    if (typeof value === "bigint") {
      this.check(field, value, value === (isSigned ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value)));
      WORD.setBigUint64(0, value, true);
    } else {
      this.check(field, value, Number.isSafeInteger(value) && (isSigned || value >= 0));
      WORD.setInt32(0, value, true);
      WORD.setInt32(4, Math.floor(value / 0x100000000), true);
    }
  }

  private number(field: number, low: number, high: number): this {
    this.tag(field, VARINT);
    if ((high | (low >> 7)) === 0) this.output[this.position++] = low;
    else this.varint(low, high);
    return this;
  }

  bool(field: number, value: boolean): this {
    return this.number(field, value ? 1 : 0, 0);
  }

  int32(field: number, value: number): this {
    this.check(field, value, (value | 0) === value);
    return this.number(field, value, value >> 31);
  }

  uint32(field: number, value: number): this {
    this.check(field, value, value >>> 0 === value);
    return this.number(field, value | 0, 0);
  }

  sint32(field: number, value: number): this {
    this.check(field, value, (value | 0) === value);
    return this.number(field, (value << 1) ^ (value >> 31), 0);
  }

  int64(field: number, value: number | bigint, isSigned = true): this {
    if (typeof value === "number" && (value & 0x7fffffff) === value) return this.number(field, value, 0);
    this.split(field, value, isSigned);
    return this.number(field, WORD.getInt32(0, true), WORD.getInt32(4, true));
  }

  uint64(field: number, value: number | bigint): this {
    return this.int64(field, value, false);
  }

  sint64(field: number, value: number | bigint): this {
    this.split(field, value, true);
    const low = WORD.getInt32(0, true);
    const high = WORD.getInt32(4, true);
    return this.number(field, (low << 1) ^ (high >> 31), ((high << 1) | (low >>> 31)) ^ (high >> 31));
  }

  fixed32(field: number, value: number): this {
    this.check(field, value, value >>> 0 === value);
    return this.sfixed32(field, value | 0);
  }

  sfixed32(field: number, value: number): this {
    this.check(field, value, (value | 0) === value);
    WORD.setInt32(0, value, true);
    return this.fixedWidth(field, FIXED32, 4);
  }

  fixed64(field: number, value: number | bigint): this {
    this.split(field, value, false);
    return this.fixedWidth(field, FIXED64, 8);
  }

  sfixed64(field: number, value: number | bigint): this {
    this.split(field, value, true);
    return this.fixedWidth(field, FIXED64, 8);
  }

  float(field: number, value: number): this {
    WORD.setFloat32(0, value, true);
    return this.fixedWidth(field, FIXED32, 4);
  }

  double(field: number, value: number): this {
    WORD.setFloat64(0, value, true);
    return this.fixedWidth(field, FIXED64, 8);
  }

  bytes(field: number, value: Uint8Array): this {
    this.check(field, value, value instanceof Uint8Array);
    this.tag(field, LENGTH);
    this.varint(value.length, 0);
    return this.raw(value);
  }

  // One long method on purpose. V8 copies a short one into every caller, and the larger code runs slower.
  string(field: number, value: string): this {
    if (typeof value !== "string") throw this.refuse(field, `the field cannot hold ${String(value)}`);
    const length = value.length;
    if (this.position + 3 * length + 16 > this.output.length) this.reserve(3 * length + 16);
    const output = this.output;
    let start = this.position;
    if (field < 0x10) {
      output[start] = (field << 3) | LENGTH;
      start += 2;
    } else if (field < 0x800) {
      output[start] = (field << 3) | LENGTH | 0x80;
      output[start + 1] = field >> 4;
      start += 3;
    } else {
      this.varint((field << 3) | LENGTH, 0);
      start = this.position + 1;
    }

    // `TextEncoder` has a fixed cost that is many times what a short string needs.
    if (length <= LONGEST_COPIED_STRING) {
      const view = this.view;
      let bits = 0;
      let index = 0;
      for (; index + 4 <= length; index += 4) {
        const first = value.charCodeAt(index);
        const second = value.charCodeAt(index + 1);
        const third = value.charCodeAt(index + 2);
        const fourth = value.charCodeAt(index + 3);
        bits |= first | second | third | fourth;
        view.setInt32(start + index, first | (second << 8) | (third << 16) | (fourth << 24), true);
      }
      for (; index < length; index++) bits |= output[start + index] = value.charCodeAt(index);
      if (bits < 0x80) {
        output[start - 1] = length;
        this.position = start + length;
        return this;
      }
    }
    const { written } = UTF8.encodeInto(value, new Uint8Array(this.buffer, start));
    // Only ASCII takes one byte for each character, and it has no surrogates.
    if (written > length && !isWellFormed(value)) throw this.refuse(field, "the string holds half of a surrogate pair");
    this.position = start + written;
    this.prefixLength(start);
    return this;
  }

  /** Writes bytes as they are. */
  raw(bytes: Uint8Array): this {
    this.reserve(bytes.length);
    this.output.set(bytes, this.position);
    this.position += bytes.length;
    return this;
  }

  /** Writes back the fields that the schema does not declare. */
  unknown(fields: readonly Uint8Array[] | undefined): void {
    if (fields !== undefined) for (const field of fields) this.raw(field);
  }

  /** Opens a message or a group, which lasts until {@link end} or {@link endGroup}. */
  begin(field: number, wire = LENGTH): this {
    if (this.depth >= MAX_WIRE_DEPTH) throw this.refuse(field, `nested more than ${MAX_WIRE_DEPTH} levels deep`);
    this.trail[this.depth] = field;
    this.tag(field, wire);
    this.starts[this.depth++] = wire === LENGTH ? ++this.position : this.position;
    return this;
  }

  /** Closes a message. The call that writes its fields may stand as the argument. */
  end(_fields?: void): this {
    this.prefixLength(this.starts[--this.depth]!);
    return this;
  }

  /** As {@link end}, but takes the field back if `isOptional` and nothing was written in it. */
  endUnlessEmpty(isOptional: boolean): void {
    const isEmpty = this.position === this.starts[this.depth - 1];
    this.end();
    if (isOptional && isEmpty) this.position -= 1 + varintSize(this.trail[this.depth]! << 3);
  }

  endGroup(): this {
    this.tag(this.trail[--this.depth]!, END_GROUP);
    return this;
  }

  /** Fills in the byte that was left before `start`. A longer length moves the content up. */
  private prefixLength(start: number): void {
    const length = this.position - start;
    if (length < 0x80) this.output[start - 1] = length;
    else this.prefixLongLength(start, length);
  }

  private prefixLongLength(start: number, length: number): void {
    const extra = varintSize(length) - 1;
    this.reserve(extra);
    this.output.copyWithin(start + extra, start, start + length);
    this.position = start - 1;
    this.varint(length, 0);
    this.position += length;
  }

  message<T>(field: number, write: Write<T>, value: T): this {
    write(this.begin(field), value);
    return this.end();
  }

  group<T>(field: number, write: Write<T>, value: T): this {
    write(this.begin(field, START_GROUP), value);
    return this.endGroup();
  }

  /** Writes a list of numbers as one field. `write` writes each with {@link PACKED} as its field. */
  packed<T>(field: number, items: readonly T[], write: (item: T) => void): void {
    if (items.length === 0) return;
    this.tag(field, LENGTH);
    const start = ++this.position;
    for (const item of items) write(item);
    this.prefixLength(start);
  }
}

function varintSize(value: number): number {
  return 1 + (((31 - Math.clz32(value)) / 7) | 0);
}
