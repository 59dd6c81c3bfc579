import type { Codec, RegisteredType, Registry } from "./context.js";
import { decode, type Reader } from "./reader.js";
import { encode, type Writer } from "./writer.js";

/** A protobuf message type, in both formats. */
export interface MessageType<T> {
  /** Its full name. */
  readonly name: string;
  readonly json: Codec<T>;
  read(reader: Reader): T;
  write(writer: Writer, value: T): void;
}

/** A registry of the types that an `Any` may hold. */
export function createRegistry(...types: MessageType<unknown>[]): Registry {
  const registry = new Map<string, RegisteredType>();
  for (const { name, json, read, write } of types) {
    registry.set(name, { json, decode: (bytes) => decode(read, bytes), encode: (value) => encode(write, value) });
  }
  return registry;
}
