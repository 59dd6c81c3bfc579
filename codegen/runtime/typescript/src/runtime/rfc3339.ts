// Points in time as RFC 3339 text, to the nanosecond.

/** Seconds since 1970, and nanoseconds after that. */
export interface Instant {
  readonly seconds: number;
  readonly nanos: number;
}

const SYNTAX = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const ZERO = 0x30;
const DASH = 0x2d;
const COLON = 0x3a;
const LETTER_T = 0x54;
const LETTER_Z = 0x5a;
const DAY = 86400;
/** The first second of the year 0, and the last of 9999. */
const EARLIEST = -62167219200;
const LATEST = 253402300799;

function digits(text: string, at: number): number {
  return (text.charCodeAt(at) - ZERO) * 10 + text.charCodeAt(at + 1) - ZERO;
}

function daysIn(year: number, month: number): number {
  if (month !== 2) return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

/** The instant, if the text is RFC 3339. `Date.parse` would take much else. */
export function parseInstant(text: string): Instant | undefined {
  if (!SYNTAX.test(text)) return undefined;
  const year = digits(text, 0) * 100 + digits(text, 2);
  const [month, day] = [digits(text, 5), digits(text, 8)];
  const [hour, minute, second] = [digits(text, 11), digits(text, 14), digits(text, 17)];
  if (month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) return undefined;
  if (hour > 23 || minute > 59 || second > 59) return undefined;

  let seconds = daysSince1970(year, month, day) * DAY + hour * 3600 + minute * 60 + second;
  const zone = text.length - (text.endsWith("Z") ? 1 : 6);
  if (text[zone] !== "Z") {
    const [hours, minutes] = [digits(text, zone + 1), digits(text, zone + 4)];
    if (hours > 23 || minutes > 59) return undefined;
    seconds -= (text[zone] === "-" ? -60 : 60) * (hours * 60 + minutes);
  }
  const nanos = zone === 19 ? 0 : Number(text.slice(20, zone).padEnd(9, "0").slice(0, 9));
  return { seconds, nanos };
}

/** The instant in UTC, if it is in the years 0 to 9999. */
export function formatInstant({ seconds, nanos }: Instant, leastDigits = 0): string | undefined {
  if (!(seconds >= EARLIEST && seconds <= LATEST && nanos >= 0 && nanos < 1e9)) return undefined;
  const days = Math.floor(seconds / DAY);
  const time = (seconds - days * DAY) | 0;
  const { year, month, day } = dateOf(days);
  const [century, hour, minute, second] = [(year / 100) | 0, (time / 3600) | 0, ((time / 60) | 0) % 60, time % 60];
  // This is several times faster than `toISOString`, and most Kubernetes objects hold several times.
  const text = String.fromCharCode(
    tens(century), ones(century), tens(year), ones(year), DASH, tens(month), ones(month), DASH, tens(day), ones(day),
    LETTER_T, tens(hour), ones(hour), COLON, tens(minute), ones(minute), COLON, tens(second), ones(second), LETTER_Z,
  );
  return nanos === 0 && leastDigits === 0 ? text : `${text.slice(0, -1)}${formatNanos(nanos, leastDigits)}Z`;
}

function tens(number: number): number {
  return ZERO + (((number / 10) | 0) % 10);
}

function ones(number: number): number {
  return ZERO + (number % 10);
}

/** Days from 1970 to the first of March. Years that start there have their leap day last. */
function daysToMarch(year: number): number {
  const centuries = year < 0 ? -1 : (year / 100) | 0;
  return year * 365 + (year >> 2) - centuries + (centuries >> 2) - 719468;
}

/** Days from the first of March to the start of a later month. Five months always make 153 days. */
function daysToMonth(monthsSinceMarch: number): number {
  return ((153 * monthsSinceMarch + 2) / 5) | 0;
}

function daysSince1970(year: number, month: number, day: number): number {
  return daysToMarch(month < 3 ? year - 1 : year) + daysToMonth((month + 9) % 12) + day - 1;
}

function dateOf(days: number): { year: number; month: number; day: number } {
  let year = 1970 + Math.floor(days / 365.2425);
  while (daysToMarch(year) > days) year--;
  const dayOfYear = days - daysToMarch(year);
  const months = ((5 * dayOfYear + 2) / 153) | 0;
  const day = dayOfYear - daysToMonth(months) + 1;
  return { year: months < 10 ? year : year + 1, month: ((months + 2) % 12) + 1, day };
}

/** A fraction of a second with its point, in as few of 0, 3, 6 or 9 digits as hold it. */
export function formatNanos(nanos: number, leastDigits = 0): string {
  const needed = nanos === 0 ? 0 : nanos % 1e6 === 0 ? 3 : nanos % 1e3 === 0 ? 6 : 9;
  const count = Math.max(needed, leastDigits);
  return count === 0 ? "" : `.${String(nanos).padStart(9, "0").slice(0, count)}`;
}
