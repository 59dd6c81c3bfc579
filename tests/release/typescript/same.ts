/** Each type takes the other's values, and they have the same keys. */
type Same<A, B> = [A, B, keyof A, keyof B] extends [B, A, keyof B, keyof A] ? true : false;

/** Compiles only if the two types are the same. */
export function same<A, B>(proof: Same<A, B>): Same<A, B> {
  return proof;
}
