// Protobuf's `Timestamp` and `Duration`.

import { type Codec, type Context, twoWay } from "./context.js";
import type { Reader } from "./reader.js";
import { noteUnknownFields } from "./record.js";
import { formatInstant, formatNanos, parseInstant } from "./rfc3339.js";
import type { Unknown } from "./unknown.js";
import { VARINT } from "./wire.js";
import type { Writer } from "./writer.js";

/** A point in time. */
export interface Timestamp {
  /** Since the start of 1970, UTC. */
  seconds: bigint;
  /** From 0 to 999,999,999. */
  nanos: number;
  $unknown?: Unknown;
}

/** A span of time. Its two parts have the same sign. */
export interface Duration {
  seconds: bigint;
  nanos: number;
  $unknown?: Unknown;
}

/** Whether a time is in the years 1 to 9999. */
function isInRange(seconds: number | bigint): boolean {
  return seconds >= -62_135_596_800 && seconds <= 253_402_300_799;
}

/** Ten thousand years. */
const LONGEST = 315_576_000_000n;

export function timestampFromDate(date: Date): Timestamp {
  const seconds = Math.floor(date.getTime() / 1000);
  return { seconds: BigInt(seconds), nanos: (date.getTime() - seconds * 1000) * 1e6 };
}

/** A `Date` holds whole milliseconds, so the rest is dropped. */
export function timestampToDate({ seconds, nanos }: Timestamp): Date {
  return new Date(Number(seconds) * 1000 + Math.floor(nanos / 1e6));
}

export function durationFromMilliseconds(milliseconds: number): Duration {
  const rest = milliseconds % 1000;
  const nanos = BigInt((milliseconds - rest) / 1000) * 1_000_000_000n + BigInt(Math.round(rest * 1e6));
  return { seconds: nanos / 1_000_000_000n, nanos: Number(nanos % 1_000_000_000n) };
}

export function durationToMilliseconds({ seconds, nanos }: Duration): number {
  return Number(seconds) * 1000 + nanos / 1e6;
}

function parseTimestamp(input: unknown, context: Context): Timestamp {
  const instant = typeof input === "string" ? parseInstant(input) : undefined;
  if (instant === undefined || !isInRange(instant.seconds)) {
    throw context.mismatch("an RFC 3339 time in the years 1 to 9999", input);
  }
  return { seconds: BigInt(instant.seconds), nanos: instant.nanos };
}

function formatTimestamp(value: Timestamp, context: Context): string {
  noteUnknownFields(context.object(value), context);
  const { seconds, nanos } = value;
  const text = isInRange(seconds) ? formatInstant({ seconds: Number(seconds), nanos }) : undefined;
  if (text === undefined && !context.isProbe) throw context.refuse("the timestamp is out of range");
  return text ?? "";
}

export const jsonTimestamp: Codec<Timestamp> = /* @__PURE__ */ twoWay(parseTimestamp, formatTimestamp);

function parseDuration(input: unknown, context: Context): Duration {
  const match = typeof input === "string" ? /^(-?)(\d{1,20})(?:\.(\d{1,9}))?s$/.exec(input) : null;
  if (match === null) throw context.mismatch('a duration such as "1.5s"', input);
  const [, sign = "", whole = "", fraction = ""] = match;
  if (BigInt(whole) > LONGEST) throw context.refuse("the duration is out of range");
  return { seconds: BigInt(sign + whole), nanos: Number(sign + fraction.padEnd(9, "0")) || 0 };
}

function formatDuration(value: Duration, context: Context): string {
  noteUnknownFields(context.object(value), context);
  const isNegative = value.seconds < 0n || value.nanos < 0;
  const [seconds, nanos] = isNegative ? [-value.seconds, -value.nanos] : [value.seconds, value.nanos];
  const isValid = seconds >= 0n && seconds <= LONGEST && nanos >= 0 && nanos < 1e9;
  if (!isValid && !context.isProbe) throw context.refuse("the duration is out of range");
  return `${isNegative ? "-" : ""}${seconds}${formatNanos(nanos)}s`;
}

export const jsonDuration: Codec<Duration> = /* @__PURE__ */ twoWay(parseDuration, formatDuration);

export function readTimestamp(reader: Reader, value: Timestamp = { seconds: 0n, nanos: 0 }): Timestamp {
  while (reader.next()) {
    if (reader.is(1, VARINT)) value.seconds = BigInt(reader.int64());
    else if (reader.is(2, VARINT)) value.nanos = reader.int32();
    else reader.unknown(value);
  }
  return value;
}

export function writeTimestamp(writer: Writer, value: Timestamp): void {
  if (value.seconds !== 0n) writer.int64(1, value.seconds);
  if (value.nanos !== 0) writer.int32(2, value.nanos);
  writer.unknown(value.$unknown?.fields);
}

export const readDuration: (reader: Reader, into?: Duration) => Duration = readTimestamp;
export const writeDuration: (writer: Writer, value: Duration) => void = writeTimestamp;
