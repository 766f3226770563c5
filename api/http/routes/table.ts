import { Sheet } from "../../../domain/character/sheet.ts";
import { list } from "../../../domain/codec.ts";
import * as queries from "../../../ledger/queries/queries.ts";
import { ChronicleSummary, Session } from "../../../projections/chronicles.ts";
import { TracedBox } from "../../../projections/queries/sheets.ts";
import { CHRONICLE, jsonRoute, NO_QUERY } from "../route.ts";

const get = { method: "get", query: NO_QUERY } as const;
const CHARACTER = `${CHRONICLE}/characters/{character}`;

export const tableRoutes = [
  jsonRoute(
    {
      ...get,
      operation: "chronicles",
      path: "/v1/chronicles",
      summary: "The chronicles that the token opens",
      gives: list(ChronicleSummary),
    },
    ({ context }) => queries.chronicles(context),
  ),
  jsonRoute(
    {
      ...get,
      operation: "chronicle",
      path: CHRONICLE,
      summary: "A chronicle's open session and house rules",
      gives: ChronicleSummary,
    },
    ({ context, path }) => queries.chronicle(context, path.chronicle),
  ),
  jsonRoute(
    {
      ...get,
      operation: "sessions",
      path: `${CHRONICLE}/sessions`,
      summary: "Sessions and their seals",
      gives: list(Session),
    },
    ({ context, path }) => queries.sessions(context, path.chronicle),
  ),
  jsonRoute(
    {
      ...get,
      operation: "table",
      path: `${CHRONICLE}/characters`,
      summary: "Every sheet, now or at a point in history",
      query: queries.TableOptions,
      gives: list(Sheet),
    },
    ({ context, path, query }) => queries.table(context, path.chronicle, query),
  ),
  jsonRoute(
    {
      ...get,
      operation: "sheet",
      path: CHARACTER,
      summary: "One sheet, now or at a point in history",
      query: queries.SheetOptions,
      gives: Sheet,
    },
    ({ context, path, query }) => queries.sheet(context, path.chronicle, path.character, query),
  ),
  jsonRoute(
    {
      ...get,
      operation: "boxes",
      path: `${CHARACTER}/boxes`,
      summary: "Each filled box with its hit, who entered it and when",
      query: queries.SheetOptions,
      gives: list(TracedBox),
    },
    ({ context, path, query }) => queries.boxes(context, path.chronicle, path.character, query),
  ),
];
