// How generated code describes a record's fields.

import type { Codec, Context, Convert, Matcher } from "./context.js";
import { hasOwn, type Members } from "./objects.js";

/** What `null` means in a member: the field's own type decides, or it is unset and perhaps written back. */
export type NullRule = "type" | "remember" | "skip";

export interface FieldOptions {
  /** The JSON member, where it differs from the property. */
  readonly name?: string;
  /** Other members that are read as this field. */
  readonly aliases?: readonly string[];
  /** Default: the record's rule. For a required field, `type` unless that is `remember`. */
  readonly null?: NullRule;
}

export interface FieldSpec extends FieldOptions {
  readonly codec: Codec<unknown>;
  readonly isRequired: boolean;
  /** The value of an unset field that has no presence. */
  readonly zero?: unknown;
}

export function optional(codec: Codec<unknown>, options?: FieldOptions): FieldSpec {
  return { codec, isRequired: false, ...options };
}

export function required(codec: Codec<unknown>, options?: FieldOptions): FieldSpec {
  return { codec, isRequired: true, ...options };
}

/** A ProtoJSON field that is always set, and left out of JSON while it is zero. */
export function implicit(codec: Codec<unknown>, zero: unknown, options?: FieldOptions): FieldSpec {
  return { codec, isRequired: false, zero, ...options };
}

/** The type of the members that no field names: those that match a pattern, or all. */
export interface Rest {
  readonly matches?: Matcher;
  readonly codec: Codec<unknown>;
}

/** A record's fields, by property. It is called on first use, by when every module in an import cycle has loaded. */
export type Fields = () => Members<FieldSpec>;

/** What only some records have. */
export type Extras = () => {
  readonly rest?: readonly Rest[];
  /** Sets of properties of which at most one is set. */
  readonly oneofs?: readonly (readonly string[])[];
};

export interface Field {
  readonly property: string;
  readonly name: string;
  readonly convert: Convert;
  readonly null: NullRule;
  readonly isRequired: boolean;
  readonly zero: unknown;
}

/** A record's description, arranged for look-up. */
export class Layout {
  readonly fields: Field[] = [];
  readonly byMember = new Map<string, Field>();
  readonly byProperty = new Map<string, Field>();
  readonly required: Field[];
  readonly oneofs: readonly (readonly string[])[];
  /** Some property, such as `constructor`, would be inherited by an ordinary object. */
  readonly shadowsPrototype: boolean;
  private readonly rest: { matches: Matcher; convert: Convert }[];

  constructor(nullRule: NullRule, fields: Fields, extras: Extras | undefined) {
    const { rest = [], oneofs = [] } = extras?.() ?? {};
    for (const [property, spec] of Object.entries(fields())) {
      const { codec, isRequired, zero, name = property, aliases = [] } = spec;
      const rule = spec.null ?? (isRequired && nullRule !== "remember" ? "type" : nullRule);
      const field = { property, name, convert: codec.convert, null: rule, isRequired, zero };
      this.fields.push(field);
      this.byProperty.set(property, field);
      this.byMember.set(name, field);
      for (const alias of aliases) if (!this.byMember.has(alias)) this.byMember.set(alias, field);
    }
    this.required = this.fields.filter((field) => field.isRequired);
    this.oneofs = oneofs;
    this.shadowsPrototype = this.fields.some((field) => field.property in Object.prototype);
    this.rest = rest.map(({ matches = () => true, codec }) => ({ matches, convert: codec.convert }));
  }

  /** The conversion of a member that no field names. */
  restFor(member: string, context: Context): Convert | undefined {
    for (const { matches, convert } of this.rest) {
      const isMatch = matches(member);
      if (isMatch === undefined) throw context.refuse("matching the name against a pattern takes too much work");
      if (isMatch) return convert;
    }
    return undefined;
  }

  /** Refuses a value that lacks a required field. */
  checkRequired(value: Members, context: Context): void {
    for (const { property, name } of this.required) {
      if (!isSet(value, property)) throw context.refuse(`the required member ${JSON.stringify(name)} is missing`);
    }
  }

  /** Refuses a value that sets two fields of a oneof. */
  checkOneofs(value: Members, context: Context): void {
    for (const oneof of this.oneofs) {
      const [first, second] = oneof.filter((property) => isSet(value, property));
      if (second !== undefined) throw context.refuse(`only one of "${first}" and "${second}" may be set`);
    }
  }
}

export function isSet(value: Members, property: string): boolean {
  return value[property] !== undefined && hasOwn(value, property);
}
