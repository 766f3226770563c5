import { list } from "../../../domain/codec.ts";
import { Loss, PutBack } from "../../../ledger/door.ts";
import { Format } from "../../files/export.ts";
import { rowsReply } from "../reply.ts";
import { jsonRoute, route, ROW_FILES } from "../route.ts";

export const lossRoutes = [
  jsonRoute(
    {
      operation: "losses",
      path: "/v1/losses",
      summary: "Entries that the log has lost, until the owner has seen to it",
      gives: list(Loss),
    },
    ({ ledger }) => ledger.losses(),
  ),
  route(
    {
      operation: "lostEntries",
      path: "/v1/losses/entries",
      summary: "The lost entries as a file, from the copies that were kept",
      query: Format,
      gives: ROW_FILES,
    },
    async ({ ledger, query }) => rowsReply("lost-entries", await ledger.lostEntries(), query),
  ),
  jsonRoute(
    {
      operation: "restoreLost",
      method: "post",
      path: "/v1/losses/restore",
      summary: "Put the lost entries back",
      gives: PutBack,
    },
    ({ ledger }) => ledger.restoreLost(),
  ),
  jsonRoute(
    {
      operation: "acceptLosses",
      method: "post",
      path: "/v1/losses/accept",
      summary: "Accept the log as it is, which ends the warnings",
      gives: list(Loss),
    },
    ({ ledger }) => ledger.acceptLosses(),
  ),
];
