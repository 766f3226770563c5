import { list, oneOf, shape } from "../../../domain/codec.ts";
import { SessionNumber } from "../../../domain/commands.ts";
import {
  DiffOptions,
  RefusalFilter,
  RefusalRow,
  Script,
  SheetDiff,
  WhatIf,
  WhatIfRequest,
} from "../../../ledger/door.ts";
import { scriptAsLines, scriptAsTest } from "../../files/script.ts";
import { inUtf8, jsonReply } from "../reply.ts";
import { CHRONICLE, jsonRoute, route, TEXT } from "../route.ts";

const SCRIPT_FILES = {
  jsonl: { type: "application/x-ndjson", write: scriptAsLines },
  vitest: { type: "text/javascript", write: scriptAsTest },
};

export const debugRoutes = [
  jsonRoute(
    {
      operation: "diff",
      path: `${CHRONICLE}/diff`,
      summary: "What changed on each sheet between two points, and by which entries",
      query: DiffOptions,
      gives: list(SheetDiff),
    },
    ({ ledger, path, query }) => ledger.diff(path.chronicle, query),
  ),
  jsonRoute(
    {
      operation: "whatIf",
      path: `${CHRONICLE}/what-if`,
      summary: "Decide the later commands again with one entry changed, and write nothing",
      takes: WhatIfRequest,
      gives: WhatIf,
    },
    ({ ledger, path, body }) => ledger.whatIf(path.chronicle, body),
  ),
  jsonRoute(
    {
      operation: "refusals",
      path: `${CHRONICLE}/refusals`,
      summary: "The latest refused commands",
      query: RefusalFilter,
      gives: list(RefusalRow),
    },
    ({ ledger, path, query }) => ledger.refusals(path.chronicle, query),
  ),
  route(
    {
      operation: "script",
      path: `${CHRONICLE}/script`,
      summary: "A session as commands that play it again, or as a Vitest file",
      query: shape({}, { session: SessionNumber, format: oneOf("json", "jsonl", "vitest") }),
      gives: { "application/json": Script.schema, [SCRIPT_FILES.jsonl.type]: TEXT, [SCRIPT_FILES.vitest.type]: TEXT },
    },
    async ({ ledger, path, query: { session, format = "json" } }) => {
      const script = await ledger.script(path.chronicle, { session });
      if (format === "json") return jsonReply(script);
      const { type, write } = SCRIPT_FILES[format];
      return { type: inUtf8(type), body: write(script, { lang: ledger.lang }) };
    },
  ),
];
