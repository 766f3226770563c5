import { idOf } from "../../../domain/ids.ts";
import { inUtf8, ROW_TYPES, streamed } from "../reply.ts";
import { CHRONICLE, route, TEXT } from "../route.ts";

export const proofRoutes = [
  route(
    {
      operation: "proof",
      path: `${CHRONICLE}/proof`,
      summary: "The chains that the caller may see, and what ties them to the seals",
      gives: { [ROW_TYPES.jsonl]: TEXT },
    },
    async ({ ledger, path }) => ({
      type: inUtf8(ROW_TYPES.jsonl),
      saveAs: `${idOf(path.chronicle)}-proof.jsonl`,
      body: streamed(await ledger.proof(path.chronicle)),
    }),
  ),
];
