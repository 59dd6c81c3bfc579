/** An object whose members are not yet known. */
export interface Members<T = unknown> {
  [name: string]: T;
}

/** Sets a member, even `__proto__`, where plain assignment would replace the prototype. */
export function setMember<T>(object: Members<T>, name: string, value: T): void {
  if (name === "__proto__") {
    Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
  } else {
    object[name] = value;
  }
}

/** A copy that inherits nothing, so that a field such as `constructor` is `undefined` while unset. */
export function withoutPrototype<T>(members: object = {}): T {
  return Object.assign(Object.create(null) as object, members) as T;
}

/** `Object.hasOwn`, which ES2020 lacks. */
export function hasOwn(object: object, name: PropertyKey): boolean {
  return Object.prototype.hasOwnProperty.call(object, name);
}

const LONE_SURROGATE = /\p{Surrogate}/u;

/** Whether text has no half of a surrogate pair. It is `String.isWellFormed`, which ES2020 lacks. */
export function isWellFormed(text: string): boolean {
  return !LONE_SURROGATE.test(text);
}
