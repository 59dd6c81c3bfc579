// Records in plain and Kubernetes JSON, where a value is its JSON: usually nothing is copied.

import { json, membersBefore } from "./containers.js";
import type { Codec, Context } from "./context.js";
import { isSet, Layout, type NullRule, type Extras, type Fields } from "./fields.js";
import { convertNullEntry, isStandIn, restoreNullEntries, standIn } from "./nulls.js";
import { hasOwn, type Members, setMember, withoutPrototype } from "./objects.js";
import { checkString } from "./scalars.js";
import { type Carrier, carried, isUnknown, type Unknown } from "./unknown.js";

/** A real member with such a name gains a `$`, which leaves `$unknown` itself free. */
const RESERVED = /^\$+unknown$/;

/** A record in which `null` is the wrong type for a member that does not list it. */
export function record<T>(fields: Fields, extras?: Extras): Codec<T> {
  return recordWith("type", fields, extras);
}

/** A record in which `null` reads as unset or empty, and is written back. */
export function kubernetesRecord<T>(fields: Fields, extras?: Extras): Codec<T> {
  return recordWith("remember", fields, extras);
}

/** A message that is its one field, a list. */
export function bare({ convert }: Codec<unknown>): Codec<unknown> {
  return {
    convert(input, context) {
      if (context.isProbe) noteUnknownFields(input as Carrier, context);
      return convert(input, context);
    },
  };
}

function recordWith<T>(nullRule: NullRule, fields: Fields, extras?: Extras): Codec<T> {
  let layout: Layout | undefined;
  return {
    convert(input, context) {
      layout ??= new Layout(nullRule, fields, extras);
      const object = context.object(input);
      if (context.writing) return write(layout, object, context);
      const { nullsFrom, nullEntries } = context;
      context.nullsFrom = nullRule === "remember" ? context.depth : undefined;
      context.nullEntries = undefined;
      try {
        return read(layout, context.fillsRequired ? allNull(layout) : object, context);
      } finally {
        context.nullsFrom = nullsFrom;
        context.nullEntries = nullEntries;
      }
    },
    declares: (member) => (layout ??= new Layout(nullRule, fields, extras)).byMember.has(member),
  };
}

function allNull({ required }: Layout): Members {
  return Object.fromEntries(required.map(({ name }) => [name, null]));
}

function read(layout: Layout, object: Members, context: Context): Members {
  const depth = context.enter();
  let output: Members | undefined;
  let requiredSeen = 0;
  for (const member in object) {
    const item = object[member];
    const field = layout.byMember.get(member);
    // Most members of most documents end here.
    if (typeof item === "string" && field?.convert === checkString && context.hasWholeStrings) {
      if (output === undefined && field.property === member) {
        if (field.isRequired) requiredSeen++;
        continue;
      }
    }
    context.path[depth] = member;
    let property = member;
    let converted: unknown;
    if (item === undefined) {
      output ??= membersBefore(object, member);
      continue;
    } else if (field === undefined) {
      if (RESERVED.test(member)) property = `$${member}`;
      converted = convertUndeclared(layout, member, item, context);
    } else {
      property = field.property;
      if (field.isRequired) requiredSeen++;
      if (item !== null || field.null === "type") {
        converted = field.convert(item, context);
      } else {
        output ??= membersBefore(object, member);
        if (field.null === "remember") (carried(output).nulls ??= []).push(property);
        if (field.isRequired) converted = standIn(field.convert, context);
      }
    }
    if (converted !== item || property !== member) output ??= membersBefore(object, member);
    if (output === undefined || converted === undefined) continue;
    if (hasOwn(output, property)) throw context.refuse("the field is given twice");
    setMember(output, property, converted);
  }
  context.depth = depth;

  if (output !== undefined && context.nullEntries !== undefined) carried(output).nullEntries = context.nullEntries;
  const value = output ?? object;
  if (requiredSeen !== layout.required.length) layout.checkRequired(value, context);
  if (layout.oneofs.length > 0) layout.checkOneofs(value, context);
  return layout.shadowsPrototype ? withoutPrototype(value) : value;
}

function write(layout: Layout, value: Members, context: Context): Members {
  const depth = context.enter();
  let output: Members | undefined;
  let requiredSeen = 0;
  let unknown: Unknown | undefined;
  for (const property in value) {
    const item = value[property];
    const field = layout.byProperty.get(property);
    if (item === undefined || (field === undefined && property === "$unknown")) {
      // A map's keys are not escaped, so in a union this tells a map from a record.
      if (item !== undefined && !isUnknown(item)) throw context.refuse("a member called $unknown is held as $$unknown");
      unknown = (value as Carrier).$unknown;
      output ??= membersBefore(value, property);
      continue;
    }
    const member = field?.name ?? (RESERVED.test(property) ? property.slice(1) : property);
    context.path[depth] = member;
    if (field?.isRequired === true) requiredSeen++;
    const converted = field ? field.convert(item, context) : convertUndeclared(layout, member, item, context);
    if (converted !== item || member !== property) output ??= membersBefore(value, property);
    if (output !== undefined) setMember(output, member, converted);
  }
  context.depth = depth;

  if (requiredSeen !== layout.required.length) layout.checkRequired(value, context);
  if (layout.oneofs.length > 0) layout.checkOneofs(value, context);
  if (unknown !== undefined && output !== undefined) {
    noteUnknownFields(value, context);
    restoreNulls(layout, value, unknown.nulls ?? [], output, context);
    restoreNullEntries(output, unknown.nullEntries ?? []);
  }
  return output ?? value;
}

function convertUndeclared(layout: Layout, member: string, item: unknown, context: Context): unknown {
  const convert = layout.restFor(checkString(member, context), context);
  if (convert === undefined) context.sawUnknown = true;
  const mayBeLeftOut = item === null && context.nullsFrom !== undefined && convert !== undefined;
  return mayBeLeftOut ? convertNullEntry(convert, context) : (convert ?? json.convert)(item, context);
}

function restoreNulls(layout: Layout, value: Members, nulls: readonly string[], output: Members, context: Context): void {
  for (const property of nulls) {
    const field = layout.byProperty.get(property);
    if (field === undefined) continue;
    const isUnchanged = field.isRequired ? isStandIn(value[property], field.convert, context) : !isSet(value, property);
    if (isUnchanged) setMember(output, field.name, null);
  }
}

/** Tells the context if the value has protobuf fields, which JSON is about to drop. */
export function noteUnknownFields({ $unknown }: Carrier, context: Context): void {
  if ($unknown?.fields !== undefined || $unknown?.embedded !== undefined) context.sawUnknown = true;
}
