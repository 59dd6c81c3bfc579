// Service definitions in the shape that `@grpc/grpc-js` and `nice-grpc-web` take, with no dependency on them or on Node.

import type { Bytes } from "./writer.js";

/** Node's `Buffer` in a program that has Node's types, and otherwise `Uint8Array`. */
export type Frame = typeof globalThis extends { Buffer: { alloc(size: number): infer Buffer } } ? Buffer : Uint8Array;

/** One call of a service. */
export interface Method<Request, Response, RequestStream extends boolean, ResponseStream extends boolean> {
  readonly path: string;
  readonly requestStream: RequestStream;
  readonly responseStream: ResponseStream;
  readonly requestSerialize: (value: Request) => Frame;
  readonly requestDeserialize: (bytes: Uint8Array) => Request;
  readonly responseSerialize: (value: Response) => Frame;
  readonly responseDeserialize: (bytes: Uint8Array) => Response;
  /** `nice-grpc` needs it to be there. */
  readonly options: { readonly idempotencyLevel?: "IDEMPOTENT" | "NO_SIDE_EFFECTS" };
}

/** What goes one way in a call. */
export interface Direction<T, Stream extends boolean> {
  readonly decode: (bytes: Uint8Array) => T;
  readonly encode: (value: T) => Bytes;
  readonly stream: Stream;
}

export function method<Request, Response, RequestStream extends boolean, ResponseStream extends boolean>(call: {
  readonly path: string;
  readonly request: Direction<Request, RequestStream>;
  readonly response: Direction<Response, ResponseStream>;
}): Method<Request, Response, RequestStream, ResponseStream> {
  const { path, request, response } = call;
  return {
    path,
    requestStream: request.stream,
    responseStream: response.stream,
    requestSerialize: (value) => frame(request.encode(value)),
    requestDeserialize: request.decode,
    responseSerialize: (value) => frame(response.encode(value)),
    responseDeserialize: response.decode,
    options: {},
  };
}

function frame(bytes: Bytes): Frame {
  const host = globalThis as { Buffer?: { from(buffer: ArrayBuffer): unknown } };
  return (host.Buffer?.from(bytes.buffer) ?? bytes) as Frame;
}
