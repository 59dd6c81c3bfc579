// A CustomResourceDefinition's CEL rules.
//
// `@bufbuild/cel` has the language, and Go's extension for strings. The rest of Kubernetes' library is here. A rule's
// `program` has been rewritten by the generator, so that it needs no macro but the standard ones.

import { celEnv, type CelEnv, type CelResult, type CelValue, isCelError, parse, plan } from "@bufbuild/cel";
import { strings } from "@bufbuild/cel/ext";

import { type Validator, type Verdict, type Violation, withVerdict } from "../../validate.js";
import { isObject, type Place, type Rule, violation } from "../structure.js";
import { verdict } from "../verdict.js";
import { collections } from "./collections.js";
import { declare, optional } from "./library.js";
import { network } from "./network.js";
import { text } from "./text.js";
import { convert } from "./values.js";
import { versions } from "./versions.js";

export const verdictWithCel: Verdict = (schemas, name, json, plain) => verdict(schemas, name, json, plain, checkRules);

/** A validator that also checks the CEL rules in its type's schema. */
export function withCel<T>(validator: Validator<T>): Validator<T> {
  return withVerdict(validator, verdictWithCel);
}

/** The violation of each rule that a new object would be refused for. */
function checkRules(places: readonly Place[], isSound: boolean): Violation[] {
  // A rule's author counts on these limits to bound its work.
  if (places.some(exceedsLimit)) return [];
  return places.flatMap((place) => {
    const rules = place.structure.keywords["x-kubernetes-validations"] ?? [];
    const self = rules.length === 0 ? null : convert(place.structure, place.value);
    return rules.flatMap((rule) => check(place, rule, self, isSound));
  });
}

function exceedsLimit({ structure: { keywords }, value }: Place): boolean {
  if (Array.isArray(value)) return value.length > (keywords.maxItems ?? Infinity);
  if (isObject(value)) return Object.keys(value).length > (keywords.maxProperties ?? Infinity);
  return typeof value === "string" && Array.from(value).length > (keywords.maxLength ?? Infinity);
}

function check(place: Place, rule: Rule, self: CelValue, reportsErrors: boolean): Violation[] {
  const result = rule.program === undefined || evaluate(rule.program, self);
  if (result === true) return [];
  const [written, message] = [rule.rule.trim(), rule.message?.trim() ?? ""];
  if (isCelError(result)) {
    // In a value that breaks its schema, a rule that cannot be evaluated only repeats that.
    return reportsErrors ? [violation(place, "", `${result.message} evaluating rule: ${message || written}`)] : [];
  }
  const computed = rule.messageProgram === undefined ? "" : evaluate(rule.messageProgram, self);
  const line = typeof computed === "string" && !computed.trim().includes("\n") ? computed.trim() : "";
  return [violation(place, rule.pointer ?? "", line || message || `failed rule: ${written}`)];
}

type Program = (variables: { self: CelValue; oldSelf: CelValue }) => CelResult;

let environment: CelEnv | undefined;
const programs = /* @__PURE__ */ new Map<string, Program>();

function evaluate(source: string, self: CelValue): CelResult {
  environment ??= celEnv({
    funcs: [...strings.filter(({ name }) => name !== "split"), ...[collections, network, text, versions].flatMap(declare)],
  });
  const program = programs.get(source) ?? (plan(environment, parse(source)) as Program);
  programs.set(source, program);
  return program({ self, oldSelf: optional(undefined) });
}
