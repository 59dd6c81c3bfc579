// Points in time as RFC 3339 text, to the nanosecond.

/** Seconds since 1970, and nanoseconds after that. */
export interface Instant {
  readonly seconds: number;
  readonly nanos: number;
}

const SYNTAX = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:\d\d)$/;
const DAY = 86400;
/** The first second of the year 1, and the last of 9999. */
const EARLIEST = -62135596800;
const LATEST = 253402300799;

function digits(text: string, at: number): number {
  return (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
}

function daysIn(year: number, month: number): number {
  if (month !== 2) return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

/** The instant, if the text is RFC 3339 and in the years 1 to 9999. `Date.parse` would take much else. */
export function parseInstant(text: string): Instant | undefined {
  if (!SYNTAX.test(text)) return undefined;
  const year = digits(text, 0) * 100 + digits(text, 2);
  const [month, day] = [digits(text, 5), digits(text, 8)];
  const [hour, minute, second] = [digits(text, 11), digits(text, 14), digits(text, 17)];
  if (month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) return undefined;
  if (hour > 23 || minute > 59 || second > 59) return undefined;

  // `Date.UTC` reads the years 0 to 99 as 1900 to 1999. The calendar repeats every 400 years.
  let seconds = Date.UTC(year + 400, month - 1, day, hour, minute, second) / 1000 - 146097 * DAY;
  const zone = text.length - (text.endsWith("Z") ? 1 : 6);
  if (text[zone] !== "Z") {
    const [hours, minutes] = [digits(text, zone + 1), digits(text, zone + 4)];
    if (hours > 23 || minutes > 59) return undefined;
    seconds -= (text[zone] === "-" ? -60 : 60) * (hours * 60 + minutes);
  }
  const nanos = zone === 19 ? 0 : Number(text.slice(20, zone).padEnd(9, "0"));
  return seconds >= EARLIEST && seconds <= LATEST ? { seconds, nanos } : undefined;
}

/** The instant in UTC, if it is in the years 1 to 9999. */
export function formatInstant({ seconds, nanos }: Instant, leastDigits = 0): string | undefined {
  if (!(seconds >= EARLIEST && seconds <= LATEST && nanos >= 0 && nanos < 1e9)) return undefined;
  const date = new Date(seconds * 1000);
  const day = `${String(date.getUTCFullYear()).padStart(4, "0")}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`;
  const time = `${pad(date.getUTCHours())}:${pad(date.getUTCMinutes())}:${pad(date.getUTCSeconds())}`;
  return `${day}T${time}${formatNanos(nanos, leastDigits)}Z`;
}

function pad(number: number): string {
  return number < 10 ? `0${number}` : `${number}`;
}

/** A fraction of a second with its point, in as few of 0, 3, 6 or 9 digits as hold it. */
export function formatNanos(nanos: number, leastDigits = 0): string {
  const needed = nanos === 0 ? 0 : nanos % 1e6 === 0 ? 3 : nanos % 1e3 === 0 ? 6 : 9;
  const count = Math.max(needed, leastDigits);
  return count === 0 ? "" : `.${String(nanos).padStart(9, "0").slice(0, count)}`;
}
