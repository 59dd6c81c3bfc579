// A CustomResourceDefinition's schema, which gives each place in a value exactly one schema.

import type { JsonObject, JsonValue } from "../types.js";
import type { Schemas, Violation } from "../validate.js";

/** The keywords that the server's checks read. */
export interface Keywords {
  readonly $ref?: string;
  readonly if?: Keywords;
  readonly else?: Keywords;
  readonly anyOf?: readonly Keywords[];
  readonly not?: Keywords;
  readonly type?: string | readonly string[];
  readonly default?: JsonValue;
  readonly nullable?: boolean;
  readonly properties?: { readonly [name: string]: Keywords | boolean };
  readonly additionalProperties?: Keywords | boolean;
  readonly items?: Keywords | boolean;
  readonly maxItems?: number;
  readonly maxLength?: number;
  readonly maxProperties?: number;
  readonly "x-kubernetes-embedded-resource"?: boolean;
  readonly "x-kubernetes-format"?: string;
  readonly "x-kubernetes-list-map-keys"?: readonly string[];
  readonly "x-kubernetes-preserve-unknown-fields"?: boolean;
  readonly "x-kubernetes-scope"?: string;
  readonly "x-kubernetes-structural"?: boolean;
  readonly "x-kubernetes-validations"?: readonly Rule[];
}

/** A CEL rule. It is checked only if it has a `program`. */
export interface Rule {
  readonly rule: string;
  readonly message?: string;
  readonly program?: string;
  readonly messageProgram?: string;
  /** Where to report it, as a JSON Pointer from the value that it is about. */
  readonly pointer?: string;
}

/** A part of a value, with its schema and its JSON Pointer. */
export interface Place {
  readonly structure: Structure;
  readonly value: JsonValue;
  readonly path: string;
}

/** The schema of one place. */
export class Structure {
  readonly keywords: Keywords;
  private readonly schemas: Schemas;

  /** Steps past references, the `if` and `else` that let a value be `null`, and the double `not` around `metadata`. */
  constructor(schemas: Schemas, keywords: Keywords) {
    for (let steps = 0; steps < 64; steps++) {
      const target = keywords.$ref === undefined ? undefined : schemas[keywords.$ref.slice("#/$defs/".length)];
      const negatedTwice = keywords.type === undefined ? keywords.not?.not : undefined;
      const inner = target ?? (keywords.if?.type === "null" ? keywords.else : negatedTwice);
      if (typeof inner !== "object") break;
      keywords = inner as Keywords;
    }
    this.keywords = keywords;
    this.schemas = schemas;
  }

  isStructural(): boolean {
    return this.keywords["x-kubernetes-structural"] === true;
  }

  /** The names of the schemas that a shared type stands for, if a CustomResourceDefinition has one of them. */
  sharedPlaces(): string[] {
    const places = Object.keys(this.keywords).length === 1 ? (this.keywords.anyOf ?? []) : [];
    const names = places.flatMap((place) => place.$ref?.slice("#/$defs/".length) ?? []);
    return names.length === places.length && places.some((place) => this.child(place)?.isStructural()) ? names : [];
  }

  /** Whether the value is a whole object, with an `apiVersion`, a `kind` and `metadata`. */
  isResource(): boolean {
    return this.keywords["x-kubernetes-scope"] !== undefined || this.keywords["x-kubernetes-embedded-resource"] === true;
  }

  /** The schema of a member that is declared by name. */
  property(name: string): Structure | undefined {
    const { properties = {} } = this.keywords;
    return this.child(own(properties, name));
  }

  /** The schema of a member, whether it is declared by name or is a map's entry. */
  member(name: string): Structure | undefined {
    return this.property(name) ?? this.child(this.keywords.additionalProperties);
  }

  items(): Structure | undefined {
    return this.child(this.keywords.items);
  }

  private child(keywords: Keywords | boolean | undefined): Structure | undefined {
    return typeof keywords === "object" ? new Structure(this.schemas, keywords) : undefined;
  }

  /** Every place that has a schema and is not `null`, outermost first. */
  places(value: JsonValue, path = "", found: Place[] = []): Place[] {
    if (value !== null) found.push({ structure: this, value, path });
    if (Array.isArray(value)) {
      const items = this.items();
      value.forEach((item, index) => items?.places(item, `${path}/${index}`, found));
    } else if (isObject(value)) {
      for (const [name, member] of Object.entries(value)) this.member(name)?.places(member, path + step(name), found);
    }
    return found;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A member, unless it is only inherited, as `constructor` is. */
export function own<T>(object: { readonly [name: string]: T }, name: string): T | undefined {
  return Object.prototype.hasOwnProperty.call(object, name) ? object[name] : undefined;
}

/** One step of a JSON Pointer. */
export function step(name: string): string {
  return `/${name.replace(/~/g, "~0").replace(/\//g, "~1")}`;
}

/** A violation at the JSON Pointer `below`, which starts at the place. */
export function violation({ path }: Place, below: string, message: string): Violation {
  return { path: path + below, message };
}
