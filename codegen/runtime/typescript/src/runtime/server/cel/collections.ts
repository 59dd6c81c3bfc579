// Functions on lists, sets, maps and optional values.
//
// Those whose names start with `__` are what the generator rewrites macros and optional syntax into.

import { celEnv, type CelResult, type CelValue, isCelError, isCelList, isCelMap, parse, plan } from "@bufbuild/cel";

import { asInt, asList, fail, type Functions, optional, present } from "./library.js";

/** The longest list that `lists.range` makes. */
const MAX_RANGE = 1_000_000n;

/** A standard expression of `a` and `b`, as a function. */
function standard(source: string): (a: CelValue, b?: CelValue) => CelValue {
  let program: ((variables: { a: CelValue; b: CelValue }) => CelResult) | undefined;
  return (a, b = null) => {
    program ??= plan(celEnv(), parse(source));
    const result = program({ a, b });
    if (isCelError(result)) throw result;
    return result;
  };
}

const equals = /* @__PURE__ */ standard("a == b");
const plus = /* @__PURE__ */ standard("a + b");
const compare = /* @__PURE__ */ standard("a < b ? -1 : a > b ? 1 : 0");
const isZero = /* @__PURE__ */ standard(
  "a in [null, false, 0, '', b'', [], {}, duration('0s'), timestamp('0001-01-01T00:00:00Z')]",
);

function order(left: CelValue, right: CelValue): number {
  return Number(compare(left, right));
}

function matches(list: CelValue | undefined, wanted: CelValue = null): boolean[] {
  return asList(list).map((item) => equals(item, wanted) === true);
}

function containsAll(all: CelValue | undefined, some: CelValue | undefined): boolean {
  return asList(some).every((item) => matches(all, item).includes(true));
}

function at(container: CelValue | undefined, key: CelValue | undefined): CelValue | undefined {
  if (isCelList(container)) return container.get(Number(asInt(key)));
  return isCelMap(container) ? container.get(key as string) : undefined;
}

function entries(container: CelValue): CelValue[][] {
  return isCelMap(container) ? [...container] : asList(container).map((item, index) => [BigInt(index), item]);
}

function merge(maps: CelValue): Map<string, CelValue> {
  const merged = new Map<string, CelValue>();
  for (const [key, value = null] of asList(maps).flatMap(entries)) {
    if (merged.has(key as string)) fail(`the key ${String(key)} is given twice`);
    merged.set(key as string, value);
  }
  return merged;
}

function flatten(list: CelValue, depth: bigint): CelValue[] {
  if (depth < 0n) fail("the depth is negative");
  return asList(list).flatMap((item) => (depth > 0n && isCelList(item) ? flatten(item, depth - 1n) : [item]));
}

function extreme(list: CelValue, sign: 1 | -1): CelValue {
  const items = asList(list);
  if (items.length === 0) fail("the list is empty");
  return items.reduce((best, item) => (order(item, best) === sign ? item : best));
}

function slice(list: CelValue, start?: CelValue, end?: CelValue): CelValue[] {
  const [items, from, to] = [asList(list), Number(asInt(start)), Number(asInt(end))];
  return from >= 0 && from <= to && to <= items.length ? items.slice(from, to) : fail("the slice is out of range");
}

function range(count: CelValue): bigint[] {
  if (asInt(count) > MAX_RANGE) fail("the range is too long");
  return Array.from({ length: Number(count) }, (_, index) => BigInt(index));
}

function toList(value: CelValue): CelValue[] {
  const held = present(value);
  return held === undefined ? [] : [held];
}

/** The second value of each pair, in the order of the first. */
function sortByFirst(pairs: CelValue): CelValue[] {
  const sorted = asList(pairs).map(asList).sort(([left = null], [right = null]) => order(left, right));
  return sorted.map(([, value = null]) => value);
}

export const collections: Functions = {
  __at: (container, key) => optional(at(present(container), key)),
  __entries: entries,
  __merge: merge,
  __sortByFirst: sortByFirst,
  __toList: toList,

  "optional.none": () => optional(undefined),
  "optional.of": optional,
  "optional.ofNonZeroValue": (value) => optional(isZero(value) === true ? undefined : value),
  "optional.unwrap": (list) => asList(list).flatMap(toList),
  unwrapOpt: (list) => asList(list).flatMap(toList),
  hasValue: (value) => present(value) !== undefined,
  value: (value) => (present(value) === undefined ? fail("the optional has no value") : (present(value) ?? null)),
  or: (value, other = null) => (present(value) === undefined ? other : value),
  orValue: (value, other = null) => (present(value) === undefined ? other : (present(value) ?? null)),
  first: (list) => optional(asList(list)[0]),
  last: (list) => optional(asList(list).pop()),

  distinct: (list) => asList(list).filter((item, index) => matches(list, item).indexOf(true) === index),
  flatten: (list, depth = 1n) => flatten(list, asInt(depth)),
  indexOf: (list, wanted) => BigInt(matches(list, wanted).indexOf(true)),
  lastIndexOf: (list, wanted) => BigInt(matches(list, wanted).lastIndexOf(true)),
  isSorted: (list) => asList(list).every((item, index, all) => order(all[index - 1] ?? item, item) <= 0),
  "lists.range": range,
  max: (list) => extreme(list, 1),
  min: (list) => extreme(list, -1),
  reverse: (list) => asList(list).reverse(),
  slice,
  sort: (list) => asList(list).sort(order),
  sum: (list) => (asList(list).length === 0 ? 0n : asList(list).reduce((sum, item) => plus(sum, item))),

  "sets.contains": containsAll,
  "sets.equivalent": (left, right) => containsAll(left, right) && containsAll(right, left),
  "sets.intersects": (left, right) => asList(left).some((item) => matches(right, item).includes(true)),
};
