import { pipeline } from "node:stream/promises";
import { list } from "../../../domain/codec.ts";
import { Loss } from "../../../ledger/door.ts";
import { encode, Format } from "../../files/export.ts";
import { jsonRoute, NO_QUERY, route, TEXT } from "../route.ts";

const MEDIA = { csv: "text/csv", jsonl: "application/x-ndjson" };

export const lossRoutes = [
  jsonRoute(
    {
      operation: "losses",
      method: "get",
      path: "/v1/losses",
      summary: "Entries that the log has lost, until the owner has seen to it",
      query: NO_QUERY,
      gives: list(Loss),
    },
    ({ ledger }) => ledger.losses(),
  ),
  route(
    {
      operation: "lostEntries",
      method: "get",
      path: "/v1/losses/entries",
      summary: "The lost entries as a file, from the copies that were kept",
      query: Format,
      gives: { [MEDIA.csv]: TEXT, [MEDIA.jsonl]: TEXT },
    },
    async ({ ledger, query, response }) => {
      const rows = await ledger.lostEntries();
      const { format = "csv" } = query;
      response.attachment(`lost-entries.${format}`).type(`${MEDIA[format]}; charset=utf-8`);
      await pipeline(encode(rows, query), response);
    },
  ),
];
