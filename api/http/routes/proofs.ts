import { idOf } from "../../../domain/ids.ts";
import { EraseRequest, Erasure } from "../../../ledger/door.ts";
import { inUtf8, ROW_TYPES, streamed } from "../reply.ts";
import { CHRONICLE, jsonRoute, route, TEXT } from "../route.ts";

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
  jsonRoute(
    {
      operation: "erase",
      path: `${CHRONICLE}/erasures`,
      summary: "Erase an entry's free text or a person's name. Without confirm, a preview",
      takes: EraseRequest,
      gives: Erasure,
    },
    ({ ledger, path, body }) => ledger.erase(path.chronicle, body),
  ),
];
