// Functions on quantities and semantic versions, which share the ones that compare.

import { type CelValue, isCelMap } from "@bufbuild/cel";

import * as amounts from "../../amount.js";
import { asInt, asList, asString, fail, type Functions, unwrap, wrap } from "./library.js";

/** A quantity, and whether Go holds it as an integer. It does not hold `1000m` as one. */
interface Measure {
  readonly amount: amounts.Amount;
  readonly isInteger: boolean;
}

const measures = /* @__PURE__ */ new WeakMap<object, Measure>();

function quantityValue(measure: Measure): CelValue {
  const value = wrap("Quantity", `${measure.amount.digits}e${measure.amount.exponent}`);
  if (isCelMap(value)) measures.set(value, measure);
  return value;
}

/** A quantity value, or an integer. */
function asMeasure(value: CelValue | undefined): Measure {
  if (isCelMap(value)) return measures.get(value) ?? fail();
  return { amount: amounts.wholeAmount(asInt(value)), isInteger: true };
}

function quantity(text: CelValue): CelValue {
  const spelling = amounts.spellingOf(asString(text));
  return quantityValue({ amount: amounts.amountOf(spelling), isInteger: (amounts.goScale(spelling) ?? -1) >= 0 });
}

function integerOf(value: CelValue): bigint | undefined {
  const { amount, isInteger } = asMeasure(value);
  const whole = isInteger && amount.exponent < 19 ? amounts.inUnits(amount, 0) : undefined;
  return whole !== undefined && BigInt.asIntN(64, whole) === whole ? whole : undefined;
}

function add(left: Measure, right: Measure, sign: 1n | -1n): CelValue {
  const amount = amounts.add(left.amount, amounts.multiply(right.amount, sign));
  return quantityValue({ amount, isInteger: left.isInteger && right.isInteger });
}

/** A version holds its three numbers and then the parts of its pre-release. No function sees its build metadata. */
function semver(given: CelValue, normalizes?: CelValue): CelValue {
  const text = normalizes === true ? normalize(asString(given)) : asString(given);
  const [, core, pre, build] = /^(\d+\.\d+\.\d+)(?:-([\da-z.-]+))?(?:\+([\da-z.-]+))?$/i.exec(text) ?? [];
  const parts = [core, pre].flatMap((part) => part?.split(".") ?? []);
  const isWrong = core === undefined || parts.some((part) => /^(?:0\d+)?$/.test(part)) || build?.split(".").includes("");
  if (isWrong === true) fail(`${JSON.stringify(text)} is not a semantic version`);
  return wrap("Semver", parts.map((part) => (/^\d+$/.test(part) ? BigInt(part) : part)));
}

/** Drops a leading `v` and leading zeros, and fills in a missing minor or patch number. */
function normalize(text: string): string {
  const [, major = "", minor = "0", patch = "0"] = /^v?([^.]*)(?:\.([^.]*))?(?:\.(.*))?/s.exec(text) ?? [];
  return [major, minor, patch].map((part) => part.replace(/^0+(?=\d)/, "")).join(".");
}

function versionPart(value: CelValue, index: number): CelValue {
  return asList(unwrap("Semver", value))[index] ?? fail();
}

function compareVersions(left: CelValue[], right: CelValue[]): number {
  for (const [index, part] of left.entries()) {
    const other = right[index];
    if (other === undefined || part === other) continue;
    if (typeof part !== typeof other) return typeof part === "bigint" ? -1 : 1;
    return (part as string) < (other as string) ? -1 : 1;
  }
  // A release comes after its pre-releases.
  const rank = ({ length }: CelValue[]): number => (length === 3 ? Number.MAX_SAFE_INTEGER : length);
  return Math.sign(rank(left) - rank(right));
}

function compare(left: CelValue, right: CelValue | undefined): number {
  const version = unwrap("Semver", left);
  if (version !== undefined) return compareVersions(asList(version), asList(unwrap("Semver", right)));
  return amounts.compare(asMeasure(left).amount, asMeasure(right).amount);
}

function succeeds(make: () => CelValue): boolean {
  try {
    make();
    return true;
  } catch {
    return false;
  }
}

export const versions: Functions = {
  quantity,
  isQuantity: (text) => succeeds(() => quantity(text)),
  sign: (value) => BigInt(compare(value, 0n)),
  isInteger: (value) => integerOf(value) !== undefined,
  asInteger: (value) => integerOf(value) ?? fail("cannot convert value to integer"),
  asApproximateFloat: (value) => amounts.toNumber(asMeasure(value).amount),
  add: (left, right) => add(asMeasure(left), asMeasure(right), 1n),
  sub: (left, right) => add(asMeasure(left), asMeasure(right), -1n),

  semver,
  isSemver: (text, normalizes) => succeeds(() => semver(text, normalizes)),
  major: (value) => versionPart(value, 0),
  minor: (value) => versionPart(value, 1),
  patch: (value) => versionPart(value, 2),

  compareTo: (left, right) => BigInt(compare(left, right)),
  isGreaterThan: (left, right) => compare(left, right) > 0,
  isLessThan: (left, right) => compare(left, right) < 0,
};
