// Applies a schema to a value and to its parts.
//
// The library checks the keywords that look at one value alone. It is not given subschemas, since it
// would apply one again for each way of reaching it, which on a recursive union is exponential.

import { type Schema, validate } from "@cfworker/json-schema";

import type { Matcher } from "./context.js";
import { hasOwn, type Members } from "./objects.js";

/** A draft 2020-12 schema. */
export type Rule = boolean | Keywords;

interface Keywords {
  readonly $ref?: string;
  readonly allOf?: readonly Rule[];
  readonly anyOf?: readonly Rule[];
  readonly oneOf?: readonly Rule[];
  readonly not?: Rule;
  readonly if?: Rule;
  readonly then?: Rule;
  readonly else?: Rule;
  readonly dependentSchemas?: Members<Rule>;
  readonly properties?: Members<Rule>;
  readonly patternProperties?: Members<Rule>;
  readonly additionalProperties?: Rule;
  readonly propertyNames?: Rule;
  readonly unevaluatedProperties?: Rule;
  readonly prefixItems?: readonly Rule[];
  readonly items?: Rule;
  readonly contains?: Rule;
  readonly minContains?: number;
  readonly maxContains?: number;
  readonly unevaluatedItems?: Rule;
  readonly uniqueItems?: boolean;
  readonly pattern?: string;
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
}

/** A message about a value, or more faults: of a member or item if there is a `step`, else of the same value. */
export type Fault = string | { readonly step?: string; readonly faults: readonly Fault[] };

/** Makes the matcher of a pattern. */
export type Compile = (pattern: string) => Matcher;

/** The keywords that the library checks. */
const ASSERTIONS = new Set(
  `type const enum format minLength maxLength minimum maximum exclusiveMinimum exclusiveMaximum multipleOf
   minItems maxItems required dependentRequired minProperties maxProperties`.split(/\s+/),
);

const assertions = new WeakMap<Keywords, Schema | undefined>();
const matchers = new Map<string, Matcher>();

/** One validation. It applies a schema that several ways lead to only once to each value. */
export class Walk {
  private readonly resolve: (reference: string) => Rule;
  private readonly compile: Compile | undefined;
  private readonly known = new Map<unknown, Map<Rule, readonly Fault[]>>();
  /** The same for the scalar at hand, which has no identity to be remembered by. */
  private knownOfScalar: Map<Rule, readonly Fault[]> | undefined;

  constructor(resolve: (reference: string) => Rule, compile: Compile | undefined) {
    this.resolve = resolve;
    this.compile = compile;
  }

  /** What is wrong with the value. */
  faults(rule: Rule, value: unknown): Fault[] {
    if (typeof rule === "boolean") return rule ? [] : ["No value is allowed here."];
    const faults = ownFaults(rule, value, this.compile);
    for (const part of this.parts(rule, value)) {
      const found = this.remembered(part, value);
      if (found.length > 0) faults.push({ faults: found });
    }
    if (rule.not !== undefined && this.fits(rule.not, value)) faults.push('Instance matched "not" schema.');
    if (rule.anyOf !== undefined) this.union("anyOf", rule.anyOf, value, faults);
    if (rule.oneOf !== undefined) this.union("oneOf", rule.oneOf, value, faults);
    if (Array.isArray(value)) this.items(rule, value, faults);
    else if (isObject(value)) this.members(rule, value, faults);
    return faults;
  }

  private remembered(rule: Rule, value: unknown): readonly Fault[] {
    let known = isContainer(value) ? this.known.get(value) : (this.knownOfScalar ??= new Map());
    if (known === undefined) this.known.set(value, (known = new Map()));
    const faults = known.get(rule) ?? this.faults(rule, value);
    known.set(rule, faults);
    return faults;
  }

  private fits(rule: Rule, value: unknown): boolean {
    return this.remembered(rule, value).length === 0;
  }

  /** The other schemas that the value must fit too. */
  private parts(rule: Keywords, value: unknown): Rule[] {
    const parts = this.fixedParts(rule);
    const branch = rule.if === undefined ? undefined : this.fits(rule.if, value) ? rule.then : rule.else;
    if (branch !== undefined) parts.push(branch);
    if (rule.dependentSchemas === undefined || !isObject(value)) return parts;
    for (const [name, part] of Object.entries(rule.dependentSchemas)) if (hasOwn(value, name)) parts.push(part);
    return parts;
  }

  private fixedParts({ $ref, allOf = [] }: Keywords): Rule[] {
    return $ref === undefined ? [...allOf] : [this.resolve($ref), ...allOf];
  }

  private union(keyword: "anyOf" | "oneOf", alternatives: readonly Rule[], value: unknown, faults: Fault[]): void {
    const ruledOut = new Map<Rule, boolean>();
    const meant = alternatives.filter((each) => !this.rulesOut(each, value, ruledOut));
    if (keyword === "anyOf" && meant.some((each) => this.fits(each, value))) return;
    const count = meant.filter((each) => this.fits(each, value)).length;
    if (count === 1) return;
    const [only, second] = meant;
    // When a value fits no alternative but was plainly meant for one, that one's faults are the news.
    if (only !== undefined && second === undefined) faults.push({ faults: this.remembered(only, value) });
    else if (keyword === "anyOf") faults.push("Instance does not match any subschemas.");
    else faults.push(`Instance does not match exactly one subschema (${count} matches).`);
  }

  /** Whether the value is of another kind than the schema wants, or has another tag. It then does not fit. */
  private rulesOut(rule: Rule, value: unknown, known: Map<Rule, boolean>): boolean {
    if (typeof rule === "boolean") return false;
    const rulesOut = (each: Rule): boolean => this.rulesOut(each, value, known);
    const isOtherTag = ([name, member]: [string, Rule]): boolean =>
      hasOwn(value as Members, name) && this.isOtherConstant(member, (value as Members)[name]);
    const answer =
      known.get(rule) ??
      (!hasType(rule, value) ||
        (isObject(value) && Object.entries(rule.properties ?? {}).some(isOtherTag)) ||
        this.partsAtSight(rule, value).some(rulesOut) ||
        [rule.anyOf, rule.oneOf].some((alternatives) => alternatives?.every(rulesOut)));
    known.set(rule, answer);
    return answer;
  }

  private isOtherConstant(rule: Rule, value: unknown): boolean {
    const mayEqual = (constant: unknown): boolean => constant === value || (isContainer(constant) && isContainer(value));
    const rules = new Set([rule]);
    for (const each of rules) {
      if (typeof each === "boolean") continue;
      if ((each.const !== undefined && !mayEqual(each.const)) || each.enum?.some(mayEqual) === false) return true;
      for (const part of this.partsAtSight(each, value)) rules.add(part);
    }
    return false;
  }

  /** Those of {@link parts} that are known without looking into the value. */
  private partsAtSight(rule: Keywords, value: unknown): Rule[] {
    const isOtherType = typeof rule.if === "object" && !hasType(rule.if, value);
    return isOtherType && rule.else !== undefined ? [...this.fixedParts(rule), rule.else] : this.fixedParts(rule);
  }

  /** Applies a schema to a member, an item or a name. */
  private within(rule: Rule, step: string | number, value: unknown, faults: Fault[]): void {
    this.knownOfScalar = undefined;
    const found = this.faults(rule, value);
    if (found.length > 0) faults.push({ step: String(step), faults: found });
  }

  private members(rule: Keywords, object: Members, faults: Fault[]): void {
    const { additionalProperties, propertyNames, unevaluatedProperties } = rule;
    const unevaluated = unevaluatedProperties === undefined ? undefined : this.unevaluated(rule, object);
    for (const [name, member] of Object.entries(object)) {
      const rules = memberRules(rule, name, this.compile);
      if (rules.length === 0 && additionalProperties !== undefined) rules.push(additionalProperties);
      if (unevaluatedProperties !== undefined && unevaluated?.(name)) rules.push(unevaluatedProperties);
      for (const each of rules) this.within(each, name, member, faults);
      if (propertyNames !== undefined) this.within(propertyNames, name, name, faults);
    }
  }

  private items(rule: Keywords, array: readonly unknown[], faults: Fault[]): void {
    const unevaluated = rule.unevaluatedItems === undefined ? undefined : this.unevaluated(rule, array);
    for (const [index, item] of array.entries()) {
      const each = rule.prefixItems?.[index] ?? rule.items ?? (unevaluated?.(index) ? rule.unevaluatedItems : undefined);
      if (each !== undefined) this.within(each, index, item, faults);
    }
    const { contains, minContains = 1, maxContains = Infinity } = rule;
    if (contains === undefined) return;
    const count = array.filter((item) => this.itemFits(contains, item)).length;
    if (count < minContains) faults.push(`Array must contain at least ${minContains} matching items. It has ${count}.`);
    if (count > maxContains) faults.push(`Array may contain at most ${maxContains} matching items. It has ${count}.`);
  }

  private itemFits(rule: Rule, item: unknown): boolean {
    this.knownOfScalar = undefined;
    return this.fits(rule, item);
  }

  /** Tells the members or items that neither the schema nor any that applies with it has a keyword for. */
  private unevaluated(root: Keywords, value: Members | readonly unknown[]): (step: string | number) => boolean {
    const rules = new Set([root]);
    for (const rule of rules) {
      const optional = [...(rule.anyOf ?? []), ...(rule.oneOf ?? []), rule.if ?? false];
      for (const each of [...this.parts(rule, value), ...optional.filter((other) => this.fits(other, value))]) {
        if (typeof each === "object") rules.add(each);
      }
    }
    const evaluates = (rule: Keywords, step: string | number): boolean => {
      if (typeof step === "string") {
        const rest = rule.additionalProperties ?? (rule === root ? undefined : rule.unevaluatedProperties);
        return rest !== undefined || memberRules(rule, step, this.compile).length > 0;
      }
      const rest = rule.prefixItems?.[step] ?? rule.items ?? (rule === root ? undefined : rule.unevaluatedItems);
      return rest !== undefined || this.itemFits(rule.contains ?? false, (value as readonly unknown[])[step]);
    };
    return (step) => ![...rules].some((rule) => evaluates(rule, step));
  }
}

/** The faults that take no subschema to find. */
function ownFaults(rule: Keywords, value: unknown, compile: Compile | undefined): Fault[] {
  if (!assertions.has(rule)) {
    const own = Object.entries(rule).filter(([keyword]) => ASSERTIONS.has(keyword));
    assertions.set(rule, own.length === 0 ? undefined : Object.fromEntries(own));
  }
  const own = assertions.get(rule);
  const faults = own === undefined ? [] : validate(value, own, "2020-12", {}, false).errors.map(({ error }) => error);
  if (typeof value === "string" && rule.pattern !== undefined && !matches(rule.pattern, value, compile)) {
    faults.push("String does not match pattern.");
  }
  const repeat = rule.uniqueItems === true && Array.isArray(value) ? firstRepeat(value) : undefined;
  if (repeat !== undefined) faults.push(`Duplicate items at indexes ${repeat.join(" and ")}.`);
  return faults;
}

/** The schemas that `properties` and `patternProperties` have for a member. */
function memberRules({ properties, patternProperties }: Keywords, name: string, compile: Compile | undefined): Rule[] {
  const rules = properties !== undefined && hasOwn(properties, name) ? [properties[name] as Rule] : [];
  if (patternProperties === undefined) return rules;
  for (const [pattern, rule] of Object.entries(patternProperties)) {
    if (matches(pattern, name, compile)) rules.push(rule);
  }
  return rules;
}

function matches(pattern: string, text: string, compile: Compile | undefined): boolean {
  if (compile === undefined) throw new TypeError(`The schema that has the pattern ${pattern} names no matcher.`);
  if (!matchers.has(pattern)) matchers.set(pattern, compile(pattern));
  const isMatch = matchers.get(pattern)?.(text);
  if (isMatch === undefined) throw new RangeError(`Matching the pattern ${pattern} takes too much work.`);
  return isMatch;
}

/** The library would compare every pair of items. */
function firstRepeat(items: readonly unknown[]): [number, number] | undefined {
  const inOrder = (_: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1))) : value;
  const seen = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const text = JSON.stringify(item, inOrder);
    const earlier = seen.get(text);
    if (earlier !== undefined) return [earlier, index];
    seen.set(text, index);
  }
  return undefined;
}

function hasType({ type }: Keywords, value: unknown): boolean {
  const actual = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const isActual = (name: string): boolean => name === actual || (name === "integer" && Number.isInteger(value));
  return type === undefined || (typeof type === "string" ? isActual(type) : type.some(isActual));
}

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function isObject(value: unknown): value is Members {
  return isContainer(value) && !Array.isArray(value);
}
