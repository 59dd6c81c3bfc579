// How Kubernetes' functions and types are given to `@bufbuild/cel`.

import {
  type CelFunc,
  celFunc,
  type CelInput,
  celList,
  celMap,
  celMethod,
  CelScalar,
  type CelValue,
  isCelList,
  isCelMap,
} from "@bufbuild/cel";

/**
 * Functions by name. Each is given its receiver if it has one, then its arguments, and throws to fail.
 * The API server has checked the types in a rule, so they are not declared again here.
 */
export type Functions = { readonly [name: string]: (first: CelValue, second?: CelValue, third?: CelValue) => CelInput };

/** Each function, as a function and as a method, with any number of arguments. Other overloads are tried first. */
export function declare(functions: Functions): CelFunc[] {
  const { DYN } = CelScalar;
  return Object.entries(functions).flatMap(([name, call]) =>
    [[], [DYN], [DYN, DYN]].flatMap((types) => [
      celFunc(name, types, DYN, (...given: CelValue[]) => call(given[0] ?? null, given[1])),
      celMethod(name, DYN, types, DYN, function (this: CelValue, ...given: CelValue[]) {
        return call(this, given[0], given[1]);
      }),
    ]),
  );
}

export function fail(reason = "no such overload"): never {
  throw new Error(reason);
}

export function asString(value: CelValue | undefined): string {
  return typeof value === "string" ? value : fail();
}

export function asInt(value: CelValue | undefined): bigint {
  return typeof value === "bigint" ? value : fail();
}

export function asList(value: CelValue | undefined): CelValue[] {
  return isCelList(value) ? [...value] : fail();
}

/** A value of a type that the library lacks: a map from the type's name to content that is equal when values are. */
export function wrap(type: string, content: CelInput): CelValue {
  return celMap(new Map([[`\0${type}`, content]]));
}

/** The content of a value, if it has this type. */
export function unwrap(type: string, value: CelValue | undefined): CelValue | undefined {
  return isCelMap(value) ? value.get(`\0${type}`) : undefined;
}

export function optional(value: CelInput | undefined): CelValue {
  return wrap("optional", celList(value === undefined ? [] : [value]));
}

/** What an optional holds. Any other value stands for itself. */
export function present(value: CelValue): CelValue | undefined {
  const content = unwrap("optional", value);
  return content === undefined ? value : asList(content)[0];
}
