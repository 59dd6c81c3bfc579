// Functions for splitting, regular expressions and named formats.

import type { CelValue } from "@bufbuild/cel";
import { RE2JS } from "re2js";

import { fitsFormat } from "../formats.js";
import * as names from "../names.js";
import { asInt, asString, fail, type Functions, optional, unwrap, wrap } from "./library.js";

/** A pattern may come from the data, so only so many are kept compiled. */
const MAX_PATTERNS = 256;

const compiled = /* @__PURE__ */ new Map<string, RE2JS>();

function regex(pattern: string): RE2JS {
  const found = compiled.get(pattern) ?? RE2JS.compile(pattern);
  if (compiled.size >= MAX_PATTERNS) compiled.clear();
  compiled.set(pattern, found);
  return found;
}

function findAll(subject: CelValue, pattern: CelValue | undefined, most: CelValue = -1n): string[] {
  const matcher = regex(asString(pattern)).matcher(asString(subject));
  const found: string[] = [];
  for (let end = -1; BigInt(found.length) !== asInt(most) && matcher.find(); end = matcher.end()) {
    // Go leaves out an empty match that is right after another match.
    if (matcher.end() !== end) found.push(matcher.group() ?? "");
  }
  return found;
}

/** With a limit, the last part has all the rest. `@bufbuild/cel` would drop that, as JavaScript does. */
function split(subject: CelValue, separator: CelValue | undefined, most: CelValue = -1n): string[] {
  const [between, limit] = [asString(separator), Number(asInt(most))];
  const parts = between === "" ? Array.from(asString(subject)) : asString(subject).split(between);
  if (limit < 0 || parts.length <= limit) return parts;
  return limit === 0 ? [] : [...parts.slice(0, limit - 1), parts.slice(limit - 1).join(between)];
}

function formatRule(format: string): [string, names.NameRule] {
  return [format, (subject) => (fitsFormat(format, subject) ? undefined : `is not a valid ${format}`)];
}

const FORMATS: ReadonlyMap<string, names.NameRule> = new Map([
  ["dns1035Label", names.rfc1035Label],
  ["dns1035LabelPrefix", names.prefixOf(names.rfc1035Label)],
  ["dns1123Label", names.label],
  ["dns1123LabelPrefix", names.prefixOf(names.label)],
  ["dns1123Subdomain", names.subdomain],
  ["dns1123SubdomainPrefix", names.prefixOf(names.subdomain)],
  ["labelValue", names.labelValue],
  ["qualifiedName", names.qualified],
  ...["byte", "date", "datetime", "uri", "uuid"].map(formatRule),
]);

export const text: Functions = {
  matches: (subject, pattern) => regex(asString(pattern)).matcher(asString(subject)).find(),
  find: (subject, pattern) => findAll(subject, pattern, 1n)[0] ?? "",
  findAll,
  split,

  ...Object.fromEntries([...FORMATS.keys()].map((name) => [`format.${name}`, () => wrap("Format", name)])),
  "format.named": (name) => optional(FORMATS.has(asString(name)) ? wrap("Format", name) : undefined),
  validate(format, subject) {
    const problem = (FORMATS.get(asString(unwrap("Format", format))) ?? fail())(asString(subject));
    return optional(problem === undefined ? undefined : [problem]);
  },
};
