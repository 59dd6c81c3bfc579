/** Any JSON value. An integer that a `number` cannot be trusted to hold is a `bigint`. */
export type JsonValue = null | boolean | number | bigint | string | JsonValue[] | JsonObject;

/** Any JSON object. */
export interface JsonObject {
  [member: string]: JsonValue;
}

interface JsonByKind {
  null: null;
  boolean: boolean;
  number: number | bigint;
  string: string;
  array: JsonValue[];
  object: JsonObject;
}

/** One of the six kinds of JSON value. */
export type JsonKind = keyof JsonByKind;

/** The JSON values of every other kind. */
export type Besides<Kind extends JsonKind> = JsonByKind[Exclude<JsonKind, Kind>];

/** At most one of these properties is set. */
export type OneOf<Names extends string> = {
  [Name in Names]: { [Other in Exclude<Names, Name>]?: never };
}[Names];

/** `Partial`, under a name that no schema can shadow. */
export type Draft<T> = Partial<T>;

/** A value for each of these properties. */
export type Defaults<T, Names extends keyof T> = { readonly [Name in Names]-?: Exclude<T[Name], undefined> };

declare const unlisted: unique symbol;

/** An integer that its enum does not list. Decoding keeps one; in code it takes `7 as UnlistedInteger`. */
export type UnlistedInteger = number & { readonly [unlisted]: true };

// An enum is the one kind of string that the type checker knows to differ from every literal.
declare enum Unlisted {
  Tag = "(unlisted)",
}

/** A union's tag that no variant lists. It may be any string; in code it takes `"barge" as UnlistedTag`. */
export type UnlistedTag = Unlisted;
