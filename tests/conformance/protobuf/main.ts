// Answers Google's conformance runner with the generated TypeScript.

import {
  type ConformanceRequest,
  type ConformanceResponse,
  createFailureSet,
  decodeConformanceRequest,
  encodeConformanceResponse,
  encodeFailureSet,
} from "check/conformance";
import { messageTestAllTypesEditionUnstable } from "check/protobuf_test_messages/edition_unstable";
import { messageTestAllTypesEdition2023 } from "check/protobuf_test_messages/editions";
import { messageTestAllTypesProto2 as editionsProto2 } from "check/protobuf_test_messages/editions/proto2";
import { messageTestAllTypesProto3 as editionsProto3 } from "check/protobuf_test_messages/editions/proto3";
import { messageTestAllTypesProto2 } from "check/protobuf_test_messages/proto2";
import { messageTestAllTypesProto3 } from "check/protobuf_test_messages/proto3";
import { registry } from "check/registry";
import * as rt from "check/runtime";

const UNSUPPORTED = { skipped: "only binary and JSON are supported" };

const TYPES: rt.MessageType<unknown>[] = [
  messageTestAllTypesProto2,
  messageTestAllTypesProto3,
  messageTestAllTypesEdition2023,
  messageTestAllTypesEditionUnstable,
  editionsProto2,
  editionsProto3,
];

function answer(request: ConformanceRequest): ConformanceResponse {
  if (request.messageType === "conformance.FailureSet") return { protobufPayload: encodeFailureSet(createFailureSet()) };
  const type = TYPES.find(({ name }) => name === request.messageType);
  return type === undefined ? { runtimeError: `there is no message ${request.messageType}` } : convert(type, request);
}

function convert<T>(type: rt.MessageType<T>, request: ConformanceRequest): ConformanceResponse {
  const format = request.requestedOutputFormat;
  if (format !== "PROTOBUF" && format !== "JSON") return UNSUPPORTED;
  const options = { registry, ignoreUnknown: request.testCategory === "JSON_IGNORE_UNKNOWN_PARSING_TEST" };
  let message: T;
  try {
    if (request.protobufPayload !== undefined) message = rt.decode(type.read, request.protobufPayload);
    else if (request.jsonPayload !== undefined) message = rt.parse(type.json, request.jsonPayload, options);
    else return UNSUPPORTED;
  } catch (error) {
    return { parseError: refusal(error) };
  }
  try {
    if (format === "JSON") return { jsonPayload: rt.stringify(type.json, message, options) };
    return { protobufPayload: rt.encode(type.write, message) };
  } catch (error) {
    return { serializeError: refusal(error) };
  }
}

/** Any other error is a crash, which must not pass for a refusal. */
function refusal(error: unknown): string {
  if (error instanceof rt.DataError) return error.message;
  throw error;
}

let input = Buffer.alloc(0);
process.stdin.on("data", (chunk: Buffer) => {
  input = Buffer.concat([input, chunk]);
  while (input.length >= 4 && input.length >= 4 + input.readUInt32LE()) {
    const end = 4 + input.readUInt32LE();
    const response = encodeConformanceResponse(answer(decodeConformanceRequest(input.subarray(4, end))));
    const length = Buffer.alloc(4);
    length.writeUInt32LE(response.length);
    process.stdout.write(Buffer.concat([length, response]));
    input = input.subarray(end);
  }
});
