// Building messages, and choosing among the fields of a oneof.

import { type Members, setMember } from "./objects.js";

/** A message in which any field may be left out. `Nested` has the same for the fields that hold messages. */
export type Init<T, Nested = unknown> = T extends unknown
  ? { [Name in keyof T]?: T[Name] | undefined | (T[Name] extends undefined ? never : Nested[Name & keyof Nested]) }
  : never;

/** Fills in what a value lacks. */
type Complete = (value: never) => unknown;

/** Sets the fields that are given over their zeros. `nested` completes those that hold messages. */
export function create<T>(zeros: object, fields: object, nested: Members<Complete> = {}): T {
  const value = zeros as Members;
  const completions = new Map(Object.entries(nested));
  for (const [property, given] of Object.entries(fields)) {
    if (given === undefined) continue;
    const complete = completions.get(property);
    setMember(value, property, complete === undefined ? given : completed(complete, given));
  }
  return value as T;
}

/** Completes each message of a list. */
export function eachItem(complete: Complete): (items: readonly unknown[]) => unknown[] {
  return (items) => items.map((item) => completed(complete, item));
}

/** Completes each message of a map. */
export function eachValue(complete: Complete): (map: Members) => Members {
  return (map) => Object.fromEntries(Object.entries(map).map(([key, item]) => [key, completed(complete, item)]));
}

/** A value that lacks nothing is kept and not copied, so that later changes to it show. */
function completed(complete: Complete, given: unknown): unknown {
  const whole = complete(given as never) as Members;
  return Object.keys(whole).every((name) => Object.is(whole[name], (given as Members)[name])) ? given : whole;
}

/** Which field of a oneof is set, with its value. */
export type Case<T, Names extends keyof T> =
  | { [Name in Names]-?: { case: Name; value: Exclude<T[Name], undefined> } }[Names]
  | { case: undefined; value?: undefined };

export function getCase<T, Names extends keyof T>(value: T, oneof: readonly Names[]): Case<T, Names> {
  const name = oneof.find((each) => value[each] !== undefined);
  return (name === undefined ? { case: undefined } : { case: name, value: value[name] }) as Case<T, Names>;
}

export function setCase<T, Names extends keyof T>(value: T, oneof: readonly Names[], choice: Case<T, Names>): void {
  for (const name of oneof) delete value[name];
  if (choice.case !== undefined) setMember(value as Members, choice.case as string, choice.value);
}
