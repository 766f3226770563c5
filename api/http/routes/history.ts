import { type Codec, list, nullable, shape, string } from "../../../domain/codec.ts";
import {
  AuditFilter,
  AuditRow,
  ChronicleRow,
  decoded,
  LevelRow,
  type PagedQuery,
  RecapOptions,
  ReplayStep,
  Verification,
  verifyFields,
} from "../../../ledger/door.ts";
import { inUtf8, JSON_TYPE } from "../reply.ts";
import { CHRONICLE, jsonRoute, route, TEXT } from "../route.ts";

const pagedRoute = <Row>(operation: PagedQuery, summary: string, row: Codec<Row>) =>
  route(
    {
      operation,
      path: `${CHRONICLE}/${operation}`,
      summary,
      query: AuditFilter,
      gives: {
        "application/json": shape({ rows: list(row), next: nullable(string) }, { chronicleEntries: list(ChronicleRow) })
          .schema,
      },
    },
    async ({ ledger, path, query }) => ({
      type: JSON_TYPE,
      body: await ledger.pageAsJson(operation, path.chronicle, query),
    }),
  );

const VerifyRequest = shape({}, verifyFields);

export const historyRoutes = [
  pagedRoute("audit", "A row for each entry", AuditRow),
  pagedRoute("levels", "A row for each level", LevelRow),
  pagedRoute("replay", "Each entry with the whole sheet before and after", ReplayStep),
  route(
    {
      operation: "recap",
      path: `${CHRONICLE}/recap`,
      summary: "A session in Markdown",
      query: RecapOptions,
      gives: { "text/markdown": TEXT },
    },
    async ({ ledger, path, query }) => ({
      type: inUtf8("text/markdown"),
      body: await ledger.recap(path.chronicle, query),
    }),
  ),
  jsonRoute(
    {
      operation: "verify",
      path: `${CHRONICLE}/verify`,
      summary: "Check the hash chains, the seals and the views",
      takes: VerifyRequest,
      gives: Verification,
    },
    ({ ledger, path, body }) => ledger.verify({ ...decoded(VerifyRequest, body), chronicle: path.chronicle }),
  ),
];
