// Protobuf's `Any`.

import { checkUnique } from "./containers.js";
import { type Codec, type Context, type RegisteredType, type Registry, twoWay } from "./context.js";
import { DataError } from "./error.js";
import { createRegistry, type MessageType } from "./message.js";
import type { Members } from "./objects.js";
import { decode, type Reader } from "./reader.js";
import { noteUnknownFields } from "./record.js";
import * as struct from "./struct.js";
import * as time from "./time.js";
import type { Unknown } from "./unknown.js";
import * as wellKnown from "./well-known.js";
import * as wrappers from "./wrappers.js";
import { LENGTH } from "./wire.js";
import { encode, type Writer } from "./writer.js";

/** A message of any type, as bytes. Its JSON form needs a registry that holds the type. */
export interface Any {
  /** The type's full name follows the last `/`. */
  typeUrl: string;
  value: Uint8Array;
  $unknown?: Unknown;
}

export function packAny<T>(type: MessageType<T>, value: T): Any {
  return { typeUrl: `type.googleapis.com/${type.name}`, value: encode(type.write, value) };
}

/** The message inside, if it has this type. */
export function unpackAny<T>(type: MessageType<T>, packed: Any): T | undefined {
  return nameIn(packed.typeUrl) === type.name ? decode(type.read, packed.value) : undefined;
}

function nameIn(typeUrl: string): string {
  return typeUrl.slice(typeUrl.lastIndexOf("/") + 1);
}

export function readAny(reader: Reader, value: Any = { typeUrl: "", value: new Uint8Array() }): Any {
  while (reader.next()) {
    if (reader.is(1, LENGTH)) value.typeUrl = reader.string();
    else if (reader.is(2, LENGTH)) value.value = reader.bytes();
    else reader.unknown(value);
  }
  return value;
}

export function writeAny(writer: Writer, value: Any): void {
  if (value.typeUrl !== "") writer.string(1, value.typeUrl);
  if (value.value.length > 0) writer.bytes(2, value.value);
  writer.unknown(value.$unknown?.fields);
}

export const jsonAny: Codec<Any> = /* @__PURE__ */ twoWay(parseAny, formatAny);

function parseAny(input: unknown, context: Context): Any {
  checkUnique(input, context);
  const { "@type": typeUrl, ...members } = context.object(input);
  if (typeUrl === undefined && Object.keys(members).length === 0) return { typeUrl: "", value: new Uint8Array() };
  if (typeof typeUrl !== "string") throw context.mismatch('a type URL under "@type"', typeUrl);

  const type = lookUp(typeUrl, context);
  if (!isBoxed(typeUrl)) return { typeUrl, value: type.encode(type.json.convert(members, context)) };
  const stray = Object.keys(members).find((member) => member !== "value");
  if (stray !== undefined && context.options.ignoreUnknown !== true) {
    throw context.refuse(`expected only "@type" and "value", found ${JSON.stringify(stray)}`);
  }
  return { typeUrl, value: type.encode(convertBoxed(type, members["value"], context)) };
}

function formatAny(packed: Any, context: Context): Members {
  noteUnknownFields(context.object(packed), context);
  const { typeUrl, value } = packed;
  if (context.isProbe || (typeUrl === "" && value.length === 0)) return {};

  const type = lookUp(typeUrl, context);
  let message: unknown;
  try {
    message = type.decode(value);
  } catch (error) {
    throw error instanceof DataError
      ? context.refuse(`the bytes are not a ${nameIn(typeUrl)}: ${error.message}`)
      : error;
  }
  if (isBoxed(typeUrl)) return { "@type": typeUrl, value: convertBoxed(type, message, context) };
  return { "@type": typeUrl, ...context.object(type.json.convert(message, context)) };
}

function convertBoxed(type: RegisteredType, input: unknown, context: Context): unknown {
  const depth = context.enter();
  context.path[depth] = "value";
  const output = type.json.convert(input, context);
  context.depth = depth;
  return output;
}

/** Whether the type has a JSON form of its own, which stands under `value` rather than beside `@type`. */
function isBoxed(typeUrl: string): boolean {
  const name = nameIn(typeUrl);
  return name !== "google.protobuf.Empty" && builtIn().has(name);
}

function lookUp(typeUrl: string, context: Context): RegisteredType {
  if (!typeUrl.includes("/")) throw context.mismatch("a type URL such as type.googleapis.com/package.Message", typeUrl);
  const name = nameIn(typeUrl);
  const type = builtIn().get(name) ?? context.options.registry?.get(name);
  if (type === undefined) throw context.refuse(`the type "${name}" is not in the \`registry\` option`);
  return type;
}

let wellKnownTypes: Registry | undefined;

function builtIn(): Registry {
  const type = <T>(name: string, json: Codec<T>, read: MessageType<T>["read"], write: MessageType<T>["write"]) =>
    ({ name: `google.protobuf.${name}`, json, read, write }) as MessageType<unknown>;
  return (wellKnownTypes ??= createRegistry(
    type("Any", jsonAny, readAny, writeAny),
    type("Timestamp", time.jsonTimestamp, time.readTimestamp, time.writeTimestamp),
    type("Duration", time.jsonDuration, time.readDuration, time.writeDuration),
    type("Empty", wellKnown.jsonEmpty, wellKnown.readEmpty, wellKnown.writeEmpty),
    type("FieldMask", wellKnown.jsonFieldMask, wellKnown.readFieldMask, wellKnown.writeFieldMask),
    type("Struct", struct.jsonStruct, struct.readStruct, struct.writeStruct),
    type("Value", struct.jsonValue, struct.readValue, struct.writeValue),
    type("ListValue", struct.jsonListValue, struct.readListValue, struct.writeListValue),
    type("BoolValue", wrappers.jsonBoolValue, wrappers.readBoolValue, wrappers.writeBoolValue),
    type("StringValue", wrappers.jsonStringValue, wrappers.readStringValue, wrappers.writeStringValue),
    type("BytesValue", wrappers.jsonBytesValue, wrappers.readBytesValue, wrappers.writeBytesValue),
    type("Int32Value", wrappers.jsonInt32Value, wrappers.readInt32Value, wrappers.writeInt32Value),
    type("UInt32Value", wrappers.jsonUInt32Value, wrappers.readUInt32Value, wrappers.writeUInt32Value),
    type("Int64Value", wrappers.jsonInt64Value, wrappers.readInt64Value, wrappers.writeInt64Value),
    type("UInt64Value", wrappers.jsonUInt64Value, wrappers.readUInt64Value, wrappers.writeUInt64Value),
    type("FloatValue", wrappers.jsonFloatValue, wrappers.readFloatValue, wrappers.writeFloatValue),
    type("DoubleValue", wrappers.jsonDoubleValue, wrappers.readDoubleValue, wrappers.writeDoubleValue),
  ));
}
