import { DataError } from "./error.js";
import { type Members, setMember } from "./objects.js";
import { type Carrier, carried } from "./unknown.js";
import {
  ANY_WIRE,
  END_GROUP,
  FIXED32,
  FIXED64,
  LENGTH,
  MAX_WIRE_DEPTH,
  START_GROUP,
  VARINT,
  WORD,
  wireError,
} from "./wire.js";

/** Reads the fields of a message, into an earlier occurrence of it if there is one. */
export type Read<T> = (reader: Reader, into?: T) => T;

const ZEROS = /* @__PURE__ */ new Uint8Array(8);
const UTF8 = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * `TextDecoder` has a fixed cost that is many times what a short string needs. So this many bytes
 * are decoded at once, and ASCII strings are cut from them. A string that is kept holds on to no more.
 */
const WINDOW = 2048;
const SCRATCH_BUFFER = /* @__PURE__ */ new ArrayBuffer(WINDOW);
const SCRATCH = /* @__PURE__ */ new Int32Array(SCRATCH_BUFFER);
const SCRATCH_BYTES = /* @__PURE__ */ new Uint8Array(SCRATCH_BUFFER);

/**
 * Reads a whole message. Throws a `DataError` for bad bytes. `maxObjects` is the most messages and map
 * entries to take inside it. It bounds memory, since a message of two bytes gains every field.
 */
export function decode<T>(read: Read<T>, bytes: Uint8Array, options?: { readonly maxObjects?: number }): T {
  const reader = new Reader(bytes, options?.maxObjects);
  const value = read(reader);
  for (const check of reader.finalChecks) check(value);
  return value;
}

/** A position in protobuf bytes. Each method that reads a value first checks the field's wire type. */
export class Reader {
  input: Uint8Array;
  position = 0;
  /** Where the current message ends. */
  #end = 0;
  /** Where the current field's tag starts. */
  start = 0;
  /** The current field's number. */
  field = 0;
  wire = ANY_WIRE;
  /** Run once everything is read, since a later occurrence of a message may complete an earlier one. */
  readonly finalChecks: ((root: unknown) => void)[] = [];
  /** The number of the current message's field if it is a group, else 0. */
  #group = 0;
  #depth = 0;
  /** The numbers of the enclosing fields, negated for groups. */
  readonly #trail: number[] = [];
  readonly #ends: number[] = [];
  /** The upper 32 bits of the last varint. */
  #high = 0;
  #window = "";
  #windowStart = 0;
  #objectsLeft: number;

  constructor(bytes: Uint8Array, maxObjects = Infinity) {
    if (!(bytes instanceof Uint8Array)) throw new DataError("expected a Uint8Array");
    // A subclass such as Node's Buffer would make `slice` share memory.
    this.input = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#end = bytes.length;
    this.#objectsLeft = maxObjects;
  }

  /** The current field's number and wire type. A field whose tag is not the declared one is unknown. */
  get tag(): number {
    return this.field * 8 + this.wire;
  }

  /** Whether the current field has this number and wire type. */
  is(field: number, wire: number): boolean {
    return this.field === field && this.wire === wire;
  }

  refuse(reason: string, field = this.field): DataError {
    return wireError(`${reason} at byte ${this.position}`, [...this.#trail.slice(0, this.#depth), field]);
  }

  /** Moves to the next field of the current message, if it has one. */
  next(): boolean {
    const start = (this.start = this.position);
    if (start >= this.#end) return this.#group !== 0 && this.#unusualTag();
    const tag = this.input[start]!;
    if (tag > 0x7f || tag < 8 || (tag & 7) === END_GROUP) return this.#unusualTag();
    this.position = start + 1;
    this.field = tag >> 3;
    this.wire = tag & 7;
    return true;
  }

  #unusualTag(): boolean {
    const start = this.position;
    if (start >= this.#end) throw this.refuse("a group is not closed", 0);
    const tag = this.#varint();
    this.field = tag >>> 3;
    this.wire = tag & 7;
    if (this.field === 0 || this.#high !== 0 || this.position - start > 5) throw this.refuse("invalid tag", 0);
    if (this.wire !== END_GROUP) return true;
    if (this.field !== this.#group) throw this.refuse("unexpected end of a group");
    return false;
  }

  #expect(wire: number): void {
    if (this.wire !== wire && this.wire !== ANY_WIRE) throw this.refuse(`wire type ${this.wire} in place of ${wire}`);
  }

  /** The lower 32 bits of a varint. */
  #varint(): number {
    const byte = this.input[this.position]!;
    this.#high = 0;
    if (byte > 0x7f || this.position >= this.#end) return this.#longVarint();
    this.position++;
    return byte;
  }

  #longVarint(): number {
    let low = 0;
    for (let shift = 0; shift < 70; shift += 7) {
      if (this.position >= this.#end) throw this.refuse("the data is cut short");
      const byte = this.input[this.position++]!;
      if (shift < 32) low |= (byte & 0x7f) << shift;
      if (shift >= 28) this.#high |= shift === 28 ? (byte & 0x7f) >> 4 : (byte & 0x7f) << (shift - 32);
      if (byte < (shift === 63 ? 2 : 0x80)) return low;
    }
    throw this.refuse("a varint is longer than 64 bits");
  }

  /** Reads a length, and returns the position at which that many bytes end. */
  #limit(): number {
    this.#expect(LENGTH);
    const length = this.#varint();
    if (length < 0 || this.#high !== 0 || length > this.#end - this.position)
      throw this.refuse("a length is past the end");
    return this.position + length;
  }

  #fixed(wire: number, size: number): DataView {
    this.#expect(wire);
    if (size > this.#end - this.position) throw this.refuse("the data is cut short");
    for (let index = 0; index < size; index++) WORD.setUint8(index, this.input[this.position++]!);
    return WORD;
  }

  int32(): number {
    this.#expect(VARINT);
    return this.#varint();
  }

  uint32(): number {
    return this.int32() >>> 0;
  }

  sint32(): number {
    const zigzag = this.int32();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  bool(): boolean {
    return (this.int32() | this.#high) !== 0;
  }

  int64(): number | bigint {
    const low = this.int32();
    return join(low, this.#high);
  }

  uint64(): number | bigint {
    const low = this.int32();
    return join(low, this.#high >>> 0);
  }

  sint64(): number | bigint {
    const low = this.int32();
    const sign = -(low & 1);
    return join(((low >>> 1) | (this.#high << 31)) ^ sign, (this.#high >>> 1) ^ sign);
  }

  fixed32(): number {
    return this.#fixed(FIXED32, 4).getUint32(0, true);
  }

  sfixed32(): number {
    return this.fixed32() | 0;
  }

  fixed64(): number | bigint {
    return join(this.#fixed(FIXED64, 8).getInt32(0, true), WORD.getUint32(4, true));
  }

  sfixed64(): number | bigint {
    return join(this.#fixed(FIXED64, 8).getInt32(0, true), WORD.getInt32(4, true));
  }

  float(): number {
    return this.#fixed(FIXED32, 4).getFloat32(0, true);
  }

  double(): number {
    return this.#fixed(FIXED64, 8).getFloat64(0, true);
  }

  bytes(): Uint8Array {
    const end = this.#limit();
    return this.input.slice(this.position, (this.position = end));
  }

  // One long method on purpose. V8 copies a short one into every caller, and the larger code runs slower.
  string(): string {
    const input = this.input;
    let start = this.position + 1;
    let end = start + input[start - 1]!;
    if (!(this.wire === LENGTH && end - start < 0x80 && end <= this.#end)) {
      end = this.#limit();
      start = this.position;
    }
    let bits = end - start > WINDOW / 4 ? 0x80 : 0;
    if (bits === 0) for (let index = start; index < end; index++) bits |= input[index]!;
    if (bits > 0x7f) {
      try {
        const text = UTF8.decode(input.subarray(start, end));
        this.position = end;
        return text;
      } catch {
        throw this.refuse("invalid UTF-8");
      }
    }
    this.position = end;
    if (start === end) return "";
    if (start < this.#windowStart || end > this.#windowStart + this.#window.length) {
      const bytes = input.subarray(start, start + WINDOW);
      const [words, count] = [SCRATCH, (bytes.length + 3) >> 2];
      SCRATCH_BYTES.set(bytes);
      // Without their top bits, the bytes between the strings decode to one character each.
      for (let index = 0; index < count; index++) words[index]! &= 0x7f7f7f7f;
      this.#window = UTF8.decode(SCRATCH_BYTES.subarray(0, bytes.length));
      this.#windowStart = start;
    }
    return this.#window.substring(start - this.#windowStart, end - this.#windowStart);
  }

  /** Steps into the current field, a message or a group, until {@link leave}. */
  enter(isGroup = false): void {
    if (isGroup) this.#expect(START_GROUP);
    const end = isGroup ? this.#end : this.#limit();
    if (this.#depth >= MAX_WIRE_DEPTH) throw this.refuse(`nested more than ${MAX_WIRE_DEPTH} levels deep`);
    if (this.#objectsLeft-- <= 0) throw this.refuse("there are more objects than `maxObjects` allows");
    this.#trail[this.#depth] = isGroup ? -this.field : this.field;
    this.#ends[this.#depth++] = this.#end;
    this.#end = end;
    this.#group = isGroup ? this.field : 0;
  }

  leave(): void {
    const depth = --this.#depth;
    this.#end = this.#ends[depth]!;
    this.#group = depth > 0 && this.#trail[depth - 1]! < 0 ? -this.#trail[depth - 1]! : 0;
  }

  message<T>(read: Read<T>, into?: T, isGroup?: boolean): T {
    if (into !== undefined) reopen(into);
    this.enter(isGroup);
    const value = read(this, into);
    this.leave();
    return value;
  }

  group<T>(read: Read<T>, into?: T): T {
    return this.message(read, into, true);
  }

  /** Calls `read` for each number in a repeated field, whether or not it is packed. */
  packed(read: () => void): void {
    if (this.wire !== LENGTH) return read();
    const outer = this.#end;
    this.#end = this.#limit();
    this.wire = ANY_WIRE;
    while (this.position < this.#end) read();
    this.#end = outer;
  }

  /** Reads one entry of a map. If a part has another wire type, it reads nothing and gives `false`. */
  entry<T>(
    map: Members<T>,
    readKey: () => string | number | bigint | boolean,
    readValue: (earlier?: T) => T,
    keyWire = LENGTH,
    valueWire = LENGTH,
  ): boolean {
    const { start, position, field } = this;
    let key;
    let value: T | undefined;
    let fits = true;
    this.enter();
    while (this.next()) {
      if (this.is(1, keyWire)) key = readKey();
      else if (this.is(2, valueWire)) value = readValue(value);
      else {
        fits &&= this.field > 2;
        this.skip();
      }
    }
    this.leave();
    if (fits) setMember(map, `${key ?? this.#zero(readKey)}`, value === undefined ? this.#zero(readValue) : value);
    else Object.assign(this, { start, position, field, wire: LENGTH });
    return fits;
  }

  /** What `read` gives for a field that is not there. Zero bytes spell the zero of every type. */
  #zero<T>(read: () => T): T {
    const { input, position } = this;
    const end = this.#end;
    this.input = ZEROS;
    this.position = 0;
    this.#end = ZEROS.length;
    this.wire = ANY_WIRE;
    const value = read();
    this.input = input;
    this.position = position;
    this.#end = end;
    return value;
  }

  /** The message that no bytes stand for. */
  empty<T>(read: Read<T>): T {
    return this.#zero(() => this.message(read));
  }

  /** Passes over the current field. */
  skip(): void {
    if (this.wire === VARINT) this.#varint();
    else if (this.wire === LENGTH) this.position = this.#limit();
    else if (this.wire === FIXED32) this.fixed32();
    else if (this.wire === FIXED64) this.double();
    else {
      this.enter(true);
      while (this.next()) this.skip();
      this.leave();
    }
  }

  /** Keeps the current field with a value, or with the inlined message at `place` in it. */
  unknown(value: object, place?: string): void {
    const start = this.start;
    this.skip();
    keep(value, this.input.slice(start, this.position), place);
  }
}

/** Adds to a value's unknown fields. */
export function keep(value: object, field: Uint8Array, place?: string): void {
  const unknown = carried(value);
  (place === undefined ? (unknown.fields ??= []) : ((unknown.embedded ??= {})[place] ??= [])).push(field);
}

/** Takes back the zeros that stood in for absent fields, before more of the message is read. */
function reopen(value: unknown): void {
  const unknown = (value as Carrier | null)?.$unknown;
  if (unknown?.absent === undefined) return;
  for (const property of unknown.absent) delete (value as Members)[property];
  delete unknown.absent;
  if (Object.keys(unknown).length === 0) delete (value as Carrier).$unknown;
}

function join(low: number, high: number): number | bigint {
  if (high === 0) return low >>> 0;
  const value = high * 0x100000000 + (low >>> 0);
  return Number.isSafeInteger(value) ? value : (BigInt(high) << 32n) + BigInt(low >>> 0);
}

/** Adds to a list that may not exist yet. Most lists are short, and `push` on an empty one reserves many places. */
export function append<T>(list: T[] | null | undefined, item: T): T[] {
  if (list === undefined || list === null) return [item];
  list.push(item);
  return list;
}
