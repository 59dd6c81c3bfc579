// The string formats that an API server checks. They are Go's, and differ from JSON Schema's of the same names.

import { parseInstant } from "../rfc3339.js";
import { parseAddress } from "./address.js";
import { parseUrl } from "./url.js";

type Test = RegExp | ((text: string) => boolean);

const FORMATS: ReadonlyMap<string, Test> = /* @__PURE__ */ new Map<string, Test>([
  ["bsonobjectid", /^[\da-f]{24}$/i],
  ["byte", (text) => text.length % 4 === 0 && /^[a-z\d+/]+={0,2}$/i.test(text)],
  ["cidr", isCidr],
  ["creditcard", isCreditCard],
  ["date", isDate],
  ["datetime", isDateTime],
  ["duration", (text) => /^[+-]?0$/.test(text) || looseDuration(text) !== undefined],
  ["email", isEmail],
  ["hexcolor", /^#?(?:[\da-f]{3}){1,2}$/i],
  ["hostname", isHostname],
  ["ipv4", (text) => text.includes(".") && parseAddress(text, true) !== undefined],
  ["ipv6", (text) => text.includes(":") && parseAddress(text) !== undefined],
  ["isbn", (text) => isIsbn10(text) || isIsbn13(text)],
  ["isbn10", isIsbn10],
  ["isbn13", isIsbn13],
  ["mac", isMac],
  ["rgbcolor", isRgbColor],
  ["ssn", /^\d{3}[- ]\d\d[- ]\d{4}$/],
  ["uri", (text) => parseUrl(text) !== undefined],
  ["uuid", /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i],
  ["uuid3", /^[\da-f]{8}-?[\da-f]{4}-?3[\da-f]{3}-?[\da-f]{4}-?[\da-f]{12}$/i],
  ["uuid4", /^[\da-f]{8}-?[\da-f]{4}-?4[\da-f]{3}-?[89ab][\da-f]{3}-?[\da-f]{12}$/i],
  ["uuid5", /^[\da-f]{8}-?[\da-f]{4}-?5[\da-f]{3}-?[89ab][\da-f]{3}-?[\da-f]{12}$/i],
]);

/** Whether the text has the format. A format that the server does not know takes anything. */
export function fitsFormat(format: string, text: string): boolean {
  const test = FORMATS.get(format.replace(/-/g, ""));
  return test instanceof RegExp ? test.test(text) : (test?.(text) ?? true);
}

function isDate(text: string): boolean {
  return parseInstant(`${text}T00:00:00Z`) !== undefined;
}

function isDateTime(text: string): boolean {
  const time = /^t(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:z|[+-]\d\d:\d\d)$/i;
  return isDate(text.slice(0, 10)) && time.test(text.slice(10));
}

/** Each unit's names, and its nanoseconds. */
const UNITS: readonly (readonly [RegExp, bigint])[] = [
  [/^ns$|^nano/, 1n],
  [/^[uµ]s$|^micro/, 1_000n],
  [/^ms$|^milli/, 1_000_000n],
  [/^s$|^sec/, 1_000_000_000n],
  [/^m$|^min/, 60_000_000_000n],
  [/^hr?$|^hour/, 3_600_000_000_000n],
  [/^d$|^day/, 86_400_000_000_000n],
  [/^wk?$|^week/, 604_800_000_000_000n],
];

/** The nanoseconds in text such as `3 days` or `1w2d`. Whatever is not a whole number and a unit is skipped. */
export function looseDuration(text: string): bigint | undefined {
  let total: bigint | undefined;
  for (const [, count = "", unit = ""] of text.toLowerCase().matchAll(/(\d+)[\t\n\f\r ]*([a-zµ]*)/g)) {
    const nanos = UNITS.find(([names]) => names.test(unit))?.[1];
    if (nanos === undefined) continue;
    if (BigInt(count) >= 2n ** 63n) return undefined;
    total = BigInt.asIntN(64, (total ?? 0n) + BigInt(count) * nanos);
  }
  return total;
}

/** An address, perhaps as `Name <address>`. */
function isEmail(text: string): boolean {
  const isDotted = (part: string): boolean => part.split(".").every((atom) => /^[^\p{Cc} ()<>[\]:;@\\,"]+$/u.test(atom));
  const trimmed = text.trim();
  const isNamed = trimmed.endsWith(">") && trimmed.includes("<");
  const address = isNamed ? trimmed.slice(trimmed.lastIndexOf("<") + 1, -1) : trimmed;
  const at = address.lastIndexOf("@");
  const [user, domain] = [address.slice(0, Math.max(at, 0)), address.slice(at + 1)];
  const isDomain = /^\[.*\]$/.test(domain) ? parseAddress(domain.slice(1, -1)) !== undefined : isDotted(domain);
  return (isDotted(user) || /^".+"$/.test(user)) && isDomain;
}

/** As in Go, symbols count as letters, and a name without dots may have a hyphen only as its second character. */
function isHostname(text: string): boolean {
  const length = (part: string): number => new TextEncoder().encode(part).length;
  const labels = text.split(".");
  if (length(text) > 255 || labels.some((each) => length(each) > 63)) return false;
  if (labels.length === 1) return /^[\d\p{L}\p{S}]-?[\d\p{L}\p{S}]*$/u.test(text);
  return /^\p{L}{2,}$/u.test(labels.pop() ?? "") && labels.every((each) => /^(?!-)[\d\p{L}\p{S}-]+(?<!-)$/u.test(each));
}

function isCidr(text: string): boolean {
  const [, address = "", length = ""] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const bytes = parseAddress(address, true);
  return bytes !== undefined && Number(length) <= 8 * bytes.length;
}

function isMac(text: string): boolean {
  const isGrouped = /^[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2}){0,18}$|^[\da-f]{4}(?:\.[\da-f]{4}){0,9}$/i.test(text);
  return isGrouped && [12, 16, 40].includes(text.replace(/[:.-]/g, "").length);
}

function isRgbColor(text: string): boolean {
  const parts = /^rgb\(([^,]*),([^,]*),([^,]*)\)$/.exec(text)?.slice(1);
  return parts?.every((part) => /^(?:0|[1-9]\d*)$/.test(part.trim()) && Number(part) < 256) ?? false;
}

/** The sum of a term for each digit, which is given its place from the left. `X` is ten. */
function checksum(digits: string, term: (digit: number, place: number) => number): number {
  return Array.from(digits).reduce((sum, each, place) => sum + term(each === "X" ? 10 : Number(each), place), 0);
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\t\n\f\r -]/g, "");
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, place) => digit * (place + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\t\n\f\r -]/g, "");
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, place) => digit * (1 + (place % 2) * 2)) % 10 === 0;
}

/** Each length of card number, and how issuers start such a number. */
const ISSUERS: { readonly [length: number]: RegExp } = {
  13: /^4/,
  14: /^3(?:0[0-5]|[68])/,
  15: /^(?:3[47]|2131|1800)/,
  16: /^(?:4|5[1-5]|6011|65|35)/,
};

/** A number that starts as some issuer's do, has that issuer's length, and passes the Luhn check. */
function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, "");
  const luhn = (digit: number, place: number): number =>
    (digits.length - place) % 2 === 1 ? digit : 2 * digit - (digit > 4 ? 9 : 0);
  return ISSUERS[digits.length]?.test(digits) === true && checksum(digits, luhn) % 10 === 0;
}
