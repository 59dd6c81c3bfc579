import { type Codec, type Context, type Convert, describe, kindOf } from "./context.js";
import { DataError } from "./error.js";
import { isSet } from "./fields.js";
import type { Members } from "./objects.js";
import type { JsonKind } from "./types.js";

type Tag = null | boolean | number | bigint | string;

/** One alternative of a union, with the values of the union's tag that choose it. */
export interface Variant extends Codec<unknown> {
  readonly tags?: readonly Tag[];
}

/** The variants that may take each kind of JSON value, in the schema's order. */
export type UnionSpec = { readonly [Kind in JsonKind]?: readonly [Variant, ...Variant[]] } & {
  /** The member whose value chooses between the object variants. */
  readonly tag?: string;
};

export function tagged(codec: Codec<unknown>, ...tags: Tag[]): Variant {
  return { ...codec, tags };
}

export function union<T>(describeUnion: () => UnionSpec): Codec<T> {
  let built: UnionSpec | undefined;
  const convert: Convert = (input, context) => {
    const spec = (built ??= describeUnion());
    const kind = kindOf(input);
    let variants: readonly Variant[] | undefined = kind === undefined ? undefined : spec[kind];
    if (variants === undefined) throw context.mismatch(kindsOf(spec), input);
    if (kind === "object") variants = narrow(spec.tag, variants, input as Members, context);
    if (variants.length === 1) return variants[0]!.convert(input, context);

    const isNested = kind === "object" || kind === "array";
    const verdicts = isNested ? verdictsOf(convert, context) : undefined;
    const verdict = verdicts?.get(input) ?? firstThatFits(variants, input, context);
    verdicts?.set(input, verdict);
    if (verdict instanceof DataError) throw verdict;
    const { output, sawUnknown } = verdict as Fit;
    context.sawUnknown ||= sawUnknown;
    return output;
  };
  return { convert };
}

interface Fit {
  readonly output: unknown;
  readonly sawUnknown: boolean;
}

function kindsOf(spec: UnionSpec): string {
  const kinds = Object.keys(spec).filter((key) => key !== "tag");
  return kinds.map((kind) => (kind === "null" ? kind : /^[ao]/.test(kind) ? `an ${kind}` : `a ${kind}`)).join(" or ");
}

/** The variants that remain for an object, in the order in which to try them. */
function narrow(
  tag: string | undefined,
  variants: readonly Variant[],
  object: Members,
  context: Context,
): readonly Variant[] {
  if (tag === undefined) return variants.length === 1 ? variants : byOverlap(variants, object);
  if (!isSet(object, tag)) return variants;

  const given = object[tag] as Tag;
  const chosen = variants.filter(({ tags }) => tags?.includes(given));
  if (chosen.length > 0) return chosen;
  const untagged = variants.filter(({ tags }) => tags === undefined);
  if (untagged.length > 0) return untagged;

  context.path[context.enter()] = tag;
  const known = new Set(variants.flatMap(({ tags = [] }) => tags.map(describe)));
  throw context.mismatch(`one of ${[...known].join(", ")}`, given);
}

function byOverlap(variants: readonly Variant[], object: Members): Variant[] {
  const members = Object.keys(object).filter((member) => object[member] !== undefined);
  return variants
    .map((variant) => ({ variant, overlap: members.filter((member) => variant.declares?.(member)).length }))
    .sort((left, right) => right.overlap - left.overlap)
    .map(({ variant }) => variant);
}

function verdictsOf(convert: Convert, context: Context): Map<unknown, unknown> {
  const all = (context.verdicts ??= new Map());
  if (!all.has(convert)) all.set(convert, new Map());
  return all.get(convert)!;
}

/** If none fits, the error is that of the variant that got furthest. */
function firstThatFits(variants: readonly Variant[], input: unknown, context: Context): Fit | DataError {
  const { depth, sawUnknown } = context;
  let closest: DataError | undefined;
  for (const variant of variants) {
    context.sawUnknown = false;
    try {
      return { output: variant.convert(input, context), sawUnknown: context.sawUnknown };
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      if (closest === undefined || error.path.length > closest.path.length) closest = error;
    } finally {
      context.depth = depth;
      context.sawUnknown = sawUnknown;
    }
  }
  if (closest !== undefined && closest.path.length > depth) return closest;
  return context.refuse(`the value fits none of the variants; for the closest, ${closest?.reason}`);
}
