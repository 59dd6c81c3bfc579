// Kubernetes' protobuf envelope: the bytes `k8s\0`, then a `runtime.Unknown` with the type and the payload.

import { DataError } from "./error.js";
import { decode, type Read, type Reader } from "./reader.js";
import { LENGTH } from "./wire.js";
import { type Bytes, encode, type Write } from "./writer.js";

const MAGIC = /* @__PURE__ */ new Uint8Array([0x6b, 0x38, 0x73, 0]);
const CONTENT_TYPE = "application/vnd.kubernetes.protobuf";

/** The type of an object. On the wire it travels in the envelope, not in the object. */
export interface TypeMeta {
  apiVersion?: string | undefined;
  kind?: string | undefined;
}

/** An envelope whose payload is still bytes. */
export interface Envelope extends TypeMeta {
  payload: Uint8Array;
  contentEncoding: string;
  contentType: string;
}

/** Opens an envelope without reading its payload, to learn which type it holds. */
export function openEnvelope(bytes: Uint8Array): Envelope {
  if (!MAGIC.every((byte, index) => bytes[index] === byte)) {
    throw new DataError('a Kubernetes envelope starts with the bytes "k8s\\0"');
  }
  return decode(readEnvelope, bytes.subarray(MAGIC.length));
}

function readEnvelope(reader: Reader): Envelope {
  const envelope: Envelope = { payload: new Uint8Array(), contentEncoding: "", contentType: "" };
  while (reader.next()) {
    if (reader.is(1, LENGTH)) reader.message<TypeMeta>(readTypeMeta, envelope);
    else if (reader.is(2, LENGTH)) envelope.payload = reader.bytes();
    else if (reader.is(3, LENGTH)) envelope.contentEncoding = reader.string();
    else if (reader.is(4, LENGTH)) envelope.contentType = reader.string();
    else reader.skip();
  }
  return envelope;
}

function readTypeMeta(reader: Reader, type: TypeMeta = {}): TypeMeta {
  while (reader.next()) {
    if (reader.is(1, LENGTH)) type.apiVersion = reader.string();
    else if (reader.is(2, LENGTH)) type.kind = reader.string();
    else reader.skip();
  }
  return type;
}

function openProtobuf(bytes: Uint8Array): Envelope {
  const envelope = openEnvelope(bytes);
  const { contentEncoding, contentType } = envelope;
  if (contentEncoding === "" && (contentType === "" || contentType === CONTENT_TYPE)) return envelope;
  throw new DataError(`the envelope does not hold plain protobuf: ${`${contentType} ${contentEncoding}`.trim()}`);
}

/** Reads an object from its envelope. The envelope's type becomes its `apiVersion` and `kind`. */
export function unwrap<T>(read: Read<T>, bytes: Uint8Array): T {
  const { apiVersion, kind, payload } = openProtobuf(bytes);
  const value = decode(read, payload);
  if (apiVersion) (value as TypeMeta).apiVersion = apiVersion;
  if (kind) (value as TypeMeta).kind = kind;
  return value;
}

/** Reads an object that has no place for the envelope's type. */
export function unwrapUntyped<T>(read: Read<T>, bytes: Uint8Array): T {
  return decode(read, openProtobuf(bytes).payload);
}

/** Writes an object in its envelope. */
export function wrap<T>(write: Write<T>, value: T, { apiVersion = "", kind = "" }: TypeMeta): Bytes {
  const payload = encode(write, value);
  return encode((writer) => {
    writer.raw(MAGIC).begin(1).string(1, apiVersion).string(2, kind).end();
    writer.bytes(2, payload).string(3, "").string(4, "");
  }, undefined);
}
