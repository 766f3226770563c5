import { type Codec, list, nullable, shape, string } from "../../../domain/codec.ts";
import { decoded } from "../../../ledger/failure.ts";
import { Verification, verify, verifyFields } from "../../../ledger/maintenance/verify.ts";
import { audit, AuditFilter, levels, replay } from "../../../ledger/queries/queries.ts";
import { recap, RecapOptions } from "../../../ledger/queries/recap.ts";
import type { Context } from "../../../ledger/queries/scope.ts";
import { AuditRow } from "../../../projections/queries/entries.ts";
import { LevelRow } from "../../../projections/queries/levels.ts";
import { ReplayStep } from "../../../projections/queries/replay.ts";
import type { Page } from "../../../projections/scope.ts";
import { CHRONICLE, jsonRoute, NO_QUERY, route, TEXT } from "../route.ts";

const pagedRoute = <Row>(
  operation: string,
  summary: string,
  row: Codec<Row>,
  read: (context: Context, chronicle: string, filter: AuditFilter) => Promise<Page<Row>>,
) =>
  jsonRoute(
    {
      operation,
      method: "get",
      path: `${CHRONICLE}/${operation}`,
      summary,
      query: AuditFilter,
      gives: shape({ rows: list(row), next: nullable(string) }),
    },
    ({ context, path, query }) => read(context, path.chronicle, query),
  );

const VerifyRequest = shape({}, verifyFields);

export const historyRoutes = [
  pagedRoute("audit", "A row for each entry", AuditRow, audit),
  pagedRoute("levels", "A row for each level", LevelRow, levels),
  pagedRoute("replay", "Each entry with the whole sheet before and after", ReplayStep, replay),
  route(
    {
      operation: "recap",
      method: "get",
      path: `${CHRONICLE}/recap`,
      summary: "A session in Markdown",
      query: RecapOptions,
      gives: { "text/markdown": TEXT },
    },
    async ({ context, path, query, response }) => {
      const markdown = await recap(context, path.chronicle, query);
      response.type("text/markdown; charset=utf-8").end(markdown);
    },
  ),
  jsonRoute(
    {
      operation: "verify",
      method: "post",
      path: `${CHRONICLE}/verify`,
      summary: "Check the hash chains, the seals and the views",
      query: NO_QUERY,
      takes: VerifyRequest,
      gives: Verification,
    },
    ({ context, path, body }) => verify(context, { ...decoded(VerifyRequest, body), chronicle: path.chronicle }),
  ),
];
