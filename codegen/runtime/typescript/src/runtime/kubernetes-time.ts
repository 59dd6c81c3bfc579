// Kubernetes' times and durations, to and from JavaScript's. Each function throws a `DataError` for what is neither.

import { DataError } from "./error.js";
import { formatGoDuration, parseGoDuration } from "./go-duration.js";
import type { GoDuration, Time } from "./kubernetes.js";
import { formatInstant, type Instant, parseInstant } from "./rfc3339.js";

function instantOf(time: string): Instant {
  const instant = parseInstant(time);
  if (instant === undefined) throw new DataError(`${JSON.stringify(time)} is not an RFC 3339 time`);
  return instant;
}

function spell(date: Date, digits: 0 | 6): string {
  const seconds = Math.floor(date.getTime() / 1000);
  const text = formatInstant({ seconds, nanos: digits === 0 ? 0 : date.getUTCMilliseconds() * 1e6 }, digits);
  if (text === undefined) throw new DataError("the time is out of range");
  return text;
}

/** A `Time`, to the second as Kubernetes keeps it. The default is now. */
export function timeFromDate(date: Date = new Date()): string {
  return spell(date, 0);
}

/** A `MicroTime`. The default is now. */
export function microTimeFromDate(date: Date = new Date()): string {
  return spell(date, 6);
}

/** A `Time` or a `MicroTime`, to the millisecond. Go's zero time gives `undefined`. */
export function timeToDate(time: string): Date;
export function timeToDate(time: Time | undefined): Date | undefined;
export function timeToDate(time: Time | undefined): Date | undefined {
  if (time === null || time === undefined) return undefined;
  const { seconds, nanos } = instantOf(time);
  return new Date(seconds * 1000 + Math.floor(nanos / 1e6));
}

/** -1, 0 or 1, as the first is earlier than, the same as or later than the second. Go's zero time is earliest. */
export function compareTimes(left: Time, right: Time): number {
  if (left === null || right === null) return Number(left !== null) - Number(right !== null);
  const [first, second] = [instantOf(left), instantOf(right)];
  return Math.sign(first.seconds - second.seconds || first.nanos - second.nanos);
}

/** A duration as Go spells it, such as `"1h30m0s"`. */
export function goDurationFromMilliseconds(milliseconds: number): GoDuration {
  if (!(Math.abs(milliseconds) < 2 ** 63 / 1e6)) throw new DataError("the duration is out of range");
  return formatGoDuration(BigInt(Math.trunc(milliseconds)) * 1_000_000n + BigInt(Math.round((milliseconds % 1) * 1e6)));
}

/** The length of a duration such as `"1h30m"`. */
export function goDurationToMilliseconds(duration: GoDuration): number {
  const nanos = parseGoDuration(duration);
  if (nanos === undefined) throw new DataError(`${JSON.stringify(duration)} is not a duration`);
  return Number(nanos) / 1e6;
}
