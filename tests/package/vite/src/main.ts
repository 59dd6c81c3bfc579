import type { StandardSchemaV1 } from "@standard-schema/spec";

import { encodeItem } from "./gen/shop";
import { validateAddNoteRequest } from "./gen/types/notes/validate";

/** What a form or RPC library does with any Standard Schema. */
async function submit<Schema extends StandardSchemaV1>(
  schema: Schema,
  input: unknown,
  show: (value: StandardSchemaV1.InferOutput<Schema>) => string,
): Promise<string> {
  const result = await schema["~standard"].validate(input);
  return result.issues ? `refused at ${result.issues.map(({ path }) => path?.join(".")).join()}` : show(result.value);
}

const body = { kind: "text", text: "hello" };
const answers = [{ body }, { body, tags: ["ok", "too long"] }].map((note) =>
  submit(validateAddNoteRequest, note, (value) => (value.body.kind === "text" ? `text: ${value.body.text}` : "link")),
);
void Promise.all(answers).then((lines) => {
  document.body.textContent = [...lines, encodeItem({ sku: "a", cents: 0n }).join()].join("; ");
});
