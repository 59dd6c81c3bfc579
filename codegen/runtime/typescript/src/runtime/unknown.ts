/**
 * What a value carries only so that it is written back as it was read.
 *
 * It is present only when needed. It survives spreading and `structuredClone`, and `JSON.stringify` leaves it out.
 */
export class Unknown {
  /** Protobuf fields that the schema does not declare, each with its tag. */
  declare fields?: Uint8Array[];
  /** The same for each message that is inlined into this one, by its place on the wire. */
  declare embedded?: { [place: string]: Uint8Array[] };
  /** Required properties and inlined messages that the wire did not have. */
  declare absent?: string[];
  /** Properties that were `null` in JSON. */
  declare nulls?: string[];
  /** Where the maps in its properties had `null` entries. */
  declare nullEntries?: (readonly (string | number)[])[];

  toJSON(): undefined {
    return undefined;
  }
}

/** A value that may carry an {@link Unknown}. */
export interface Carrier {
  $unknown?: Unknown;
}

/** Whether this is an {@link Unknown}, or a `structuredClone` of one, which has lost its class. */
export function isUnknown(value: unknown): value is Unknown {
  if (value instanceof Unknown) return true;
  const parts = Object.entries(value ?? {});
  return parts.length > 0 && parts.every(([name, part]) => PARTS.test(name) && typeof part === "object");
}

const PARTS = /^(?:fields|embedded|absent|nulls|nullEntries)$/;

/** The value's {@link Unknown}, which is added if it has none. */
export function carried(value: object): Unknown {
  return ((value as Carrier).$unknown ??= new Unknown());
}

/** Notes that the wire did not have something, so that it stays off the wire while it stays zero. */
export function markAbsent(value: object, name: string): void {
  (carried(value).absent ??= []).push(name);
}

/** {@link markAbsent} for a required property, which gets `zero`. */
export function absent<const T>(value: object, property: string, zero: T): T {
  markAbsent(value, property);
  return zero;
}

/** The unknown fields of a message whose type cannot declare `$unknown`, such as an array. */
export function unknownFields(value: object): Uint8Array[] | undefined {
  return (value as Carrier).$unknown?.fields;
}

/** Whether {@link markAbsent} was called for it. */
export function wasAbsent(value: Carrier, name: string): boolean {
  return value.$unknown?.absent?.includes(name) === true;
}
