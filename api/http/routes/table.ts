import { list } from "../../../domain/codec.ts";
import {
  ChronicleOptions,
  ChronicleSummary,
  Fight,
  Scene,
  SceneOptions,
  Opponent,
  Session,
  Sheet,
  SheetOptions,
  TableOptions,
  TracedBox,
} from "../../../ledger/door.ts";
import { CHRONICLE, jsonRoute } from "../route.ts";

const CHARACTER = `${CHRONICLE}/characters/{character}`;

export const tableRoutes = [
  jsonRoute(
    {
      operation: "chronicles",
      path: "/v1/chronicles",
      summary: "The chronicles that the token opens",
      query: ChronicleOptions,
      gives: list(ChronicleSummary),
    },
    ({ ledger, query }) => ledger.chronicles(query),
  ),
  jsonRoute(
    {
      operation: "chronicle",
      path: CHRONICLE,
      summary: "A chronicle's open session and house rules",
      gives: ChronicleSummary,
    },
    ({ ledger, path }) => ledger.chronicle(path.chronicle),
  ),
  jsonRoute(
    { operation: "sessions", path: `${CHRONICLE}/sessions`, summary: "Sessions and their seals", gives: list(Session) },
    ({ ledger, path }) => ledger.sessions(path.chronicle),
  ),
  jsonRoute(
    { operation: "fights", path: `${CHRONICLE}/fights`, summary: "The fights, in order", gives: list(Fight) },
    ({ ledger, path }) => ledger.fights(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "scene",
      path: `${CHRONICLE}/scene`,
      summary: "The night, fight and turn, with each character's blood this turn, statuses due and wounds' ages",
      query: SceneOptions,
      gives: Scene,
    },
    ({ ledger, path, query }) => ledger.scene(path.chronicle, query),
  ),
  jsonRoute(
    {
      operation: "table",
      path: `${CHRONICLE}/characters`,
      summary: "Every sheet, now or at a point in history",
      query: TableOptions,
      gives: list(Sheet),
    },
    ({ ledger, path, query }) => ledger.table(path.chronicle, query),
  ),
  jsonRoute(
    {
      operation: "opponents",
      path: `${CHRONICLE}/opponents`,
      summary: "Those in rough sight: a name and how hurt, with no number",
      gives: list(Opponent),
    },
    ({ ledger, path }) => ledger.opponents(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "sheet",
      path: CHARACTER,
      summary: "One sheet, now or at a point in history",
      query: SheetOptions,
      gives: Sheet,
    },
    ({ ledger, path, query }) => ledger.sheet(path.chronicle, path.character, query),
  ),
  jsonRoute(
    {
      operation: "boxes",
      path: `${CHARACTER}/boxes`,
      summary: "Each filled box with its hit, who entered it and when",
      query: SheetOptions,
      gives: list(TracedBox),
    },
    ({ ledger, path, query }) => ledger.boxes(path.chronicle, path.character, query),
  ),
];
