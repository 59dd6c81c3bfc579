// The exact value of a quantity, by the rules of Go's `resource.Quantity`.

import { DataError } from "./error.js";

/** The suffixes for the powers of 1000, from 10^-9 up. */
const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
/** The suffixes for the powers of 1024. */
const BINARY_SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
/** The smallest power of ten that Kubernetes keeps. */
const NANO = -9;
const MAX_DIGITS = 38;
const TOO_MANY_DIGITS = "the quantity needs more than 38 significant digits";

/** The kind of suffix: as in `2k`, `2Ki` or `2e3`. */
type Notation = "decimal" | "binary" | "exponent";

/** The value is `digits` times ten to the `exponent`. `digits` has no trailing zero. */
export interface Amount {
  readonly digits: bigint;
  readonly exponent: number;
  readonly notation: Notation;
}

/** The parts of a quantity's text. */
export interface Spelling {
  readonly isNegative: boolean;
  /** The digits before the point, without leading zeros. */
  readonly whole: string;
  readonly fraction: string;
  readonly notation: Notation;
  /** The suffix, as a power of 1024 if it is binary, and otherwise of ten. */
  readonly power: number;
}

export function spellingOf(text: string): Spelling {
  const [, sign, whole = "", fraction = "", suffix = ""] = /^([+-]?)0*(\d*)(?:\.(\d*))?(.*)/s.exec(text) ?? [];
  const parts = { isNegative: sign === "-", whole, fraction };
  const [decimal, binary] = [DECIMAL_SUFFIXES.indexOf(suffix), BINARY_SUFFIXES.indexOf(suffix)];
  if (decimal >= 0 && text !== "") return { ...parts, notation: "decimal", power: NANO + 3 * decimal };
  if (binary > 0) return { ...parts, notation: "binary", power: binary };
  const power = /^[eE][+-]?\d+$/.test(suffix) ? Number(suffix.slice(1)) : Number.NaN;
  if (power === (power | 0)) return { ...parts, notation: "exponent", power };
  throw new DataError("expected a quantity such as 500m, 1.5Gi or 2e3");
}

/** The power of ten that Go stores beside the digits, if they are few enough for its 64-bit form. */
export function goScale({ whole, fraction, notation, power }: Spelling): number | undefined {
  const wholeDigits = Math.max(whole.length, 1);
  if (notation === "binary") return fraction === "" && wholeDigits + 3 * power <= 14 ? 0 : undefined;
  const scale = power - fraction.length;
  return wholeDigits + fraction.length <= 18 && scale >= NANO ? scale : undefined;
}

/** Whether Go writes this text back as it came. Its test is a quick one, which `+1` and `1.234` pass too. */
export function isKeptByGo(spelling: Spelling): boolean {
  const { whole, fraction, notation } = spelling;
  const scale = goScale(spelling);
  if (scale === undefined || whole === "") return false;
  return notation === "binary" ? Number(whole) % 8 !== 0 : scale % 3 === 0 && !(whole + fraction).endsWith("000");
}

/** As in Go, the value is rounded up to a billionth, and one with a binary suffix stops at 2^63 - 1. */
export function amountOf({ isNegative, whole, fraction, notation, power }: Spelling): Amount {
  const isBinary = notation === "binary";
  const digits = BigInt(whole + fraction) << BigInt(isBinary ? 10 * power : 0);
  const exact = normalized(digits, (isBinary ? 0 : power) - fraction.length, notation);
  let magnitude = exact.exponent < NANO ? normalized(inUnits(exact, NANO), NANO, notation) : exact;
  if (isBinary) {
    const largest = normalized(2n ** 63n - 1n, 0, notation);
    if (compare(magnitude, largest) > 0) magnitude = largest;
    if (compare(magnitude, wholeAmount(1n)) < 0) magnitude = { ...magnitude, notation: "decimal" };
  }
  return checked(isNegative ? negate(magnitude) : magnitude);
}

export function wholeAmount(whole: bigint): Amount {
  return normalized(whole, 0, "decimal");
}

function normalized(digits: bigint, exponent: number, notation: Notation): Amount {
  if (digits === 0n) return { digits, exponent: 0, notation };
  const text = digits.toString();
  let end = text.length;
  while (text[end - 1] === "0") end--;
  return { digits: BigInt(text.slice(0, end)), exponent: exponent + text.length - end, notation };
}

function checked(amount: Amount): Amount {
  if (countDigits(amount) > MAX_DIGITS) throw new DataError(TOO_MANY_DIGITS);
  return amount;
}

function countDigits({ digits }: Amount): number {
  return (digits < 0n ? -digits : digits).toString().length;
}

function signOf(value: bigint): number {
  return Number(value > 0n) - Number(value < 0n);
}

/** How many times the value holds ten to the `exponent`, rounded away from zero. */
export function inUnits(amount: Amount, exponent: number): bigint {
  const [{ digits }, shift] = [amount, amount.exponent - exponent];
  if (shift > 10 * MAX_DIGITS && digits !== 0n) throw new DataError(TOO_MANY_DIGITS);
  if (shift >= 0) return digits === 0n ? 0n : digits * 10n ** BigInt(shift);
  const factor = 10n ** BigInt(Math.min(-shift, countDigits(amount)));
  return digits / factor + BigInt(signOf(digits % factor));
}

export function compare(left: Amount, right: Amount): number {
  const sign = signOf(left.digits);
  if (sign !== signOf(right.digits) || sign === 0) return Math.sign(sign - signOf(right.digits));
  const magnitudes = countDigits(left) + left.exponent - countDigits(right) - right.exponent;
  if (magnitudes !== 0) return sign * Math.sign(magnitudes);
  const scaled = (amount: Amount, other: Amount): bigint =>
    amount.digits * 10n ** BigInt(Math.max(0, amount.exponent - other.exponent));
  return signOf(scaled(left, right) - scaled(right, left));
}

export function negate(amount: Amount): Amount {
  return { ...amount, digits: -amount.digits };
}

/** The sum takes the notation of its first term that is not zero. */
export function add(left: Amount, right: Amount): Amount {
  if (left.digits === 0n || right.digits === 0n) return left.digits === 0n ? right : left;
  const exponent = Math.min(left.exponent, right.exponent);
  return checked(normalized(inUnits(left, exponent) + inUnits(right, exponent), exponent, left.notation));
}

export function multiply({ digits, exponent, notation }: Amount, factor: bigint): Amount {
  return checked(normalized(digits * factor, exponent, notation));
}

export function toNumber({ digits, exponent }: Amount): number {
  return Number(`${digits}e${exponent}`);
}

/** Kubernetes' canonical spelling. */
export function spell(amount: Amount): string {
  const { digits, notation } = amount;
  if (notation === "binary" && amount.exponent >= 0 && Math.abs(toNumber(amount)) >= 1024) {
    let [whole, power] = [inUnits(amount, 0), 0];
    while (whole % 1024n === 0n && power + 1 < BINARY_SUFFIXES.length) [whole, power] = [whole / 1024n, power + 1];
    return `${whole}${BINARY_SUFFIXES[power]}`;
  }
  const exponent = Math.floor(amount.exponent / 3) * 3;
  const suffix = notation === "exponent" && exponent !== 0 ? undefined : DECIMAL_SUFFIXES[(exponent - NANO) / 3];
  return `${digits}${"0".repeat(amount.exponent - exponent)}${suffix ?? `e${exponent}`}`;
}
