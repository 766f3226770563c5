import { list } from "../../../domain/codec.ts";
import { idOf } from "../../../domain/ids.ts";
import { FailedBackup, MIB, mustBeOwner, Restored, RestoreOptions, Safety } from "../../../ledger/door.ts";
import { archives } from "../../../wording/archives.ts";
import { inUtf8, jsonReply, ROW_TYPES } from "../reply.ts";
import { CHRONICLE, jsonRoute, route, TEXT } from "../route.ts";

const MOST_MIB = 1024;

const UPLOAD = { name: "archive", mostBytes: MOST_MIB * MIB, tooLarge: archives.tooLarge(MOST_MIB) };

export const archiveRoutes = [
  route(
    {
      operation: "archive",
      path: `${CHRONICLE}/archive`,
      summary: "The chronicle as an archive, NPCs and secret notes included",
      gives: { [ROW_TYPES.jsonl]: TEXT },
    },
    ({ ledger, path: { chronicle } }) => ({
      type: inUtf8(ROW_TYPES.jsonl),
      saveAs: `${idOf(chronicle)}.jsonl`,
      body: (write) => ledger.writeArchive(write, { chronicle }),
    }),
  ),
  route(
    {
      operation: "restore",
      path: "/v1/restores",
      summary: "Add or bring forward the chronicles of an archive, sent as the body",
      query: RestoreOptions,
      takes: "file",
      gives: { "application/json": Restored.schema },
    },
    async ({ ledger, query, host }) => {
      // Nothing is spooled for a caller who will be refused.
      mustBeOwner(ledger.caller);
      return jsonReply(await host.upload(UPLOAD, (file) => ledger.restoreArchive(file, query)));
    },
  ),
  jsonRoute(
    {
      operation: "safety",
      path: `${CHRONICLE}/safety`,
      summary: "When the chronicle was last backed up, and any loss or failed backup",
      gives: Safety,
    },
    ({ ledger, path }) => ledger.safety(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "failedBackups",
      path: "/v1/failed-backups",
      summary: "The chronicles whose latest automatic backup failed",
      gives: list(FailedBackup),
    },
    ({ ledger }) => ledger.failedBackups(),
  ),
];
