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
 * `TextDecoder` has a fixed cost that is many times what a short string needs. So the input is decoded
 * in windows of this many bytes, and ASCII strings are cut from those. A string that outlives the
 * decoding keeps at most one window in memory.
 */
const WINDOW = 2048;
/** The bytes of the latest window, and then the same without their top bits. */
const SCRATCH = /* @__PURE__ */ new ArrayBuffer(2 * WINDOW);
const SCRATCH_BYTES = /* @__PURE__ */ new Uint8Array(SCRATCH);
const SCRATCH_WORDS = /* @__PURE__ */ new Int32Array(SCRATCH);
const MASKED_WORDS = /* @__PURE__ */ new Int32Array(SCRATCH, WINDOW);
const SCRATCH_VIEW = /* @__PURE__ */ new DataView(SCRATCH);
/** Views of the second half of {@link SCRATCH}, by their length in steps of 32 bytes. */
const maskedViews: Uint8Array[] = [];
/** How many windows all readers have decoded. It tells a reader whether {@link SCRATCH} still holds its own. */
let windowCount = 0;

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
  private end = 0;
  /** Where the current field's tag starts. */
  start = 0;
  /** The current field's number and wire type. A field whose tag is not the declared one is unknown. */
  tag = 0;
  wire = ANY_WIRE;
  /** Run once everything is read, since a later occurrence of a message may complete an earlier one. */
  readonly finalChecks: ((root: unknown) => void)[] = [];
  /** How many groups have been entered. While none has, nothing needs to check that one is closed. */
  private groups = 0;
  private depth = 0;
  /** The numbers of the enclosing fields, negated for groups. */
  private readonly trail: number[] = [];
  /** Where the enclosing messages end. */
  private readonly ends: number[] = [];
  /** The upper 32 bits of the last varint. */
  private high = 0;
  private window = "";
  private windowStart = 0;
  private windowEnd = 0;
  private windowNumber = 0;
  private objects = 0;
  private readonly maxObjects: number;

  constructor(bytes: Uint8Array, maxObjects = Infinity) {
    if (!(bytes instanceof Uint8Array)) throw new DataError("expected a Uint8Array");
    // A subclass such as Node's Buffer would make `slice` share memory.
    const isPlain = bytes.constructor === Uint8Array;
    this.input = isPlain ? bytes : new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length;
    this.maxObjects = maxObjects;
  }

  /** The current field's number. */
  get field(): number {
    return this.tag >>> 3;
  }

  set field(field: number) {
    this.tag = field * 8 + (this.tag & 7);
  }

  /** Whether the current field has this number and wire type. */
  is(field: number, wire: number): boolean {
    return this.tag === field * 8 + wire;
  }

  refuse(reason: string, field = this.field): DataError {
    return wireError(`${reason} at byte ${this.position}`, [...this.trail.slice(0, this.depth), field]);
  }

  // V8 copies a short method into its callers, up to a budget for each. So the methods that every field
  // calls handle only the usual case, and leave the rest to another method. They also spell wire types as
  // numbers (2 is `LENGTH`, 4 is `END_GROUP`), since an imported constant is loaded anew on each use.

  /** Moves to the next field of the current message, if it has one. */
  next(): boolean {
    const start = (this.start = this.position);
    if (start < this.end) {
      const tag = this.input[start]!;
      if (tag < 0x80 && tag > 7 && (tag & 7) !== 4) {
        this.position = start + 1;
        this.wire = (this.tag = tag) & 7;
        return true;
      }
    } else if (this.groups === 0) {
      return false;
    }
    return this.anyTag() !== 0;
  }

  /** As {@link next}, for a tag of any length and for the end of a group. It gives the tag, or 0 at the end. */
  private anyTag(): number {
    const { input, start } = this;
    if (start + 1 < this.end && input[start]! > 0x7f) {
      const tag = (input[start]! & 0x7f) | (input[start + 1]! << 7);
      if (tag < 0x4000 && tag > 7 && (tag & 7) !== 4) {
        this.position = start + 2;
        this.wire = tag & 7;
        return (this.tag = tag);
      }
    }
    const group = this.depth === 0 ? 0 : -this.trail[this.depth - 1]!;
    if (start >= this.end) {
      if (group > 0) throw this.refuse("a group is not closed", 0);
      return 0;
    }
    this.tag = this.varint() >>> 0;
    this.wire = this.tag & 7;
    if (this.field === 0 || this.high !== 0 || this.position - start > 5) throw this.refuse("invalid tag", 0);
    if (this.wire !== END_GROUP) return this.tag;
    if (this.field !== group) throw this.refuse("unexpected end of a group");
    return 0;
  }

  private expect(wire: number): void {
    if (this.wire !== wire && this.wire !== ANY_WIRE) throw this.wrongWire(wire);
  }

  private wrongWire(wire: number): DataError {
    return this.refuse(`wire type ${this.wire} in place of ${wire}`);
  }

  /** The lower 32 bits of a varint. */
  private varint(): number {
    const byte = this.input[this.position]!;
    this.high = 0;
    if (byte > 0x7f || this.position >= this.end) return this.longVarint();
    this.position++;
    return byte;
  }

  private longVarint(): number {
    const { input, end } = this;
    let position = this.position;
    let low = 0;
    let high = 0;
    for (let shift = 0; shift < 70 && position < end; shift += 7) {
      const byte = input[position++]!;
      if (shift < 32) low |= (byte & 0x7f) << shift;
      if (shift >= 28) high |= shift === 28 ? (byte & 0x7f) >> 4 : (byte & 0x7f) << (shift - 32);
      if (byte < (shift === 63 ? 2 : 0x80)) {
        this.position = position;
        this.high = high;
        return low;
      }
    }
    const isTooLong = position - this.position === 10;
    this.position = position;
    throw this.refuse(isTooLong ? "a varint is longer than 64 bits" : "the data is cut short");
  }

  /** Reads a length, and returns the position at which that many bytes end. */
  private limit(): number {
    this.expect(LENGTH);
    const length = this.varint();
    if (length < 0 || this.high !== 0 || length > this.end - this.position)
      throw this.refuse("a length is past the end");
    return this.position + length;
  }

  private fixed(wire: number, size: number): DataView {
    this.expect(wire);
    if (size > this.end - this.position) throw this.refuse("the data is cut short");
    for (let index = 0; index < size; index++) WORD.setUint8(index, this.input[this.position++]!);
    return WORD;
  }

  int32(): number {
    this.expect(VARINT);
    return this.varint();
  }

  uint32(): number {
    return this.int32() >>> 0;
  }

  sint32(): number {
    const zigzag = this.int32();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  bool(): boolean {
    return (this.int32() | this.high) !== 0;
  }

  int64(): number | bigint {
    const low = this.int32();
    return join(low, this.high);
  }

  uint64(): number | bigint {
    const low = this.int32();
    return join(low, this.high >>> 0);
  }

  sint64(): number | bigint {
    const low = this.int32();
    const sign = -(low & 1);
    return join(((low >>> 1) | (this.high << 31)) ^ sign, (this.high >>> 1) ^ sign);
  }

  fixed32(): number {
    return this.fixed(FIXED32, 4).getUint32(0, true);
  }

  sfixed32(): number {
    return this.fixed32() | 0;
  }

  fixed64(): number | bigint {
    return join(this.fixed(FIXED64, 8).getInt32(0, true), WORD.getUint32(4, true));
  }

  sfixed64(): number | bigint {
    return join(this.fixed(FIXED64, 8).getInt32(0, true), WORD.getInt32(4, true));
  }

  float(): number {
    return this.fixed(FIXED32, 4).getFloat32(0, true);
  }

  double(): number {
    return this.fixed(FIXED64, 8).getFloat64(0, true);
  }

  bytes(): Uint8Array {
    const end = this.limit();
    return this.input.slice(this.position, (this.position = end));
  }

  string(): string {
    const text = this.maybeString();
    if (text === undefined) throw this.refuse("invalid UTF-8");
    return text;
  }

  /** Reads a string. If its bytes are not UTF-8, it stops at their start and gives `undefined`. */
  maybeString(): string | undefined {
    let start = this.position + 1;
    let end = start + this.input[start - 1]!;
    if (!(this.wire === 2 && end - start < 0x80 && end <= this.end)) {
      end = this.limit();
      start = this.position;
      if (end - start > WINDOW / 2) return this.anyString(start, end);
    }
    this.position = end;
    if (start === end) return "";
    if (start < this.windowStart || end > this.windowEnd || this.windowNumber !== windowCount) this.moveWindow(start);

    const from = start - this.windowStart;
    const to = end - this.windowStart;
    const view = SCRATCH_VIEW;
    let at = from;
    let bits = 0;
    for (; at + 4 < to; at += 4) bits |= view.getInt32(at, true);
    // The shift drops the bytes that follow the string.
    bits |= view.getInt32(at, true) << ((at + 4 - to) << 3);
    return (bits & 0x80808080) === 0 ? this.window.substring(from, to) : this.anyString(start, end);
  }

  /** Reads a string that may be long, or more than ASCII. */
  private anyString(start: number, end: number): string | undefined {
    try {
      this.position = end;
      return UTF8.decode(this.input.subarray(start, end));
    } catch {
      this.position = start;
      return undefined;
    }
  }

  /** Decodes the window that holds the string at `position`. */
  private moveWindow(position: number): void {
    const isWhole = this.input.length <= WINDOW;
    const start = isWhole ? 0 : position;
    const bytes = isWhole ? this.input : this.input.subarray(start, start + WINDOW);
    const steps = (bytes.length + 31) >> 5;
    SCRATCH_BYTES.set(bytes);
    // Without its top bit, each byte decodes to one character, so that positions in the two agree.
    const [words, masked] = [SCRATCH_WORDS, MASKED_WORDS];
    for (let index = 0; index < steps * 8; index += 4) {
      masked[index] = words[index]! & 0x7f7f7f7f;
      masked[index + 1] = words[index + 1]! & 0x7f7f7f7f;
      masked[index + 2] = words[index + 2]! & 0x7f7f7f7f;
      masked[index + 3] = words[index + 3]! & 0x7f7f7f7f;
    }
    this.window = UTF8.decode((maskedViews[steps] ??= new Uint8Array(SCRATCH, WINDOW, steps * 32)));
    this.windowStart = start;
    this.windowEnd = start + bytes.length;
    this.windowNumber = windowCount = (windowCount + 1) | 0;
  }

  /** Steps into the current field, a message or a group, until {@link leave}. */
  enter(isGroup?: boolean): this {
    const { depth, end: outerEnd } = this;
    const start = this.position + 1;
    const end = start + this.input[start - 1]!;
    if (isGroup !== true && this.wire === 2 && end - start < 0x80 && end <= outerEnd) {
      this.position = start;
      this.end = end;
    } else if (isGroup === true) {
      this.expect(START_GROUP);
      this.groups++;
    } else {
      this.end = this.limit();
    }
    if (depth >= MAX_WIRE_DEPTH) throw this.refuse(`nested more than ${MAX_WIRE_DEPTH} levels deep`);
    if (this.objects++ >= this.maxObjects) throw this.refuse("there are more objects than `maxObjects` allows");
    this.trail[depth] = isGroup === true ? -this.field : this.field;
    this.ends[depth] = outerEnd;
    this.depth = depth + 1;
    return this;
  }

  /** Steps out of a message or a group, and passes on what was read from it. */
  leave(): void;
  leave<T>(value: T): T;
  leave(value?: unknown): unknown {
    this.end = this.ends[--this.depth]!;
    return value;
  }

  message<T>(read: Read<T>, into?: T, isGroup?: boolean): T {
    return this.leave(read(this.enter(isGroup), into));
  }

  group<T>(read: Read<T>, into?: T): T {
    return this.message(read, into, true);
  }

  /** Calls `read` for each number in a repeated field, whether or not it is packed. */
  packed(read: () => void): void {
    if (this.wire !== LENGTH) return read();
    const outer = this.end;
    this.end = this.limit();
    this.wire = ANY_WIRE;
    while (this.position < this.end) read();
    this.end = outer;
  }

  /** Reads one entry of a map. If a part has another wire type, it reads nothing and gives `false`. */
  entry<T>(
    map: Members<T>,
    readKey: () => string | number | bigint | boolean,
    readValue: (earlier?: T) => T,
    keyWire = LENGTH,
    valueWire = LENGTH,
  ): boolean {
    const { start, position, tag } = this;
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
    if (fits) setMember(map, `${key ?? this.zero(readKey)}`, value === undefined ? this.zero(readValue) : value);
    else Object.assign(this, { start, position, tag, wire: LENGTH });
    return fits;
  }

  /** {@link entry} for a map from strings to strings. */
  stringEntry(map: Members<string>): boolean {
    const { start, position, tag, objects } = this;
    this.enter();
    // Writers put the key first and then the value, and nothing else.
    const key = this.next() && this.tag === 10 ? this.string() : undefined;
    const value = key !== undefined && this.next() && this.tag === 18 ? this.string() : undefined;
    const isAll = this.position === this.end;
    this.leave();
    if (key !== undefined && value !== undefined && isAll) {
      setMember(map, key, value);
      return true;
    }
    Object.assign(this, { start, position, tag, objects, wire: LENGTH });
    return this.entry(map, () => this.string(), () => this.string());
  }

  /** What `read` gives for a field that is not there. Zero bytes spell the zero of every type. */
  private zero<T>(read: () => T): T {
    const { input, position } = this;
    const end = this.end;
    this.input = ZEROS;
    this.position = 0;
    this.end = ZEROS.length;
    this.wire = ANY_WIRE;
    const value = read();
    this.input = input;
    this.position = position;
    this.end = end;
    return value;
  }

  /** The message that no bytes stand for. */
  empty<T>(read: Read<T>): T {
    return this.zero(() => this.message(read));
  }

  /** Passes over the current field. */
  skip(): void {
    if (this.wire === VARINT) this.varint();
    else if (this.wire === LENGTH) this.position = this.limit();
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
export function reopen(value: object): void {
  const unknown = (value as Carrier).$unknown;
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
