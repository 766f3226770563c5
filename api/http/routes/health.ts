import { oneOf, shape } from "../../../domain/codec.ts";
import { failureOf } from "../../../ledger/door.ts";
import { http } from "../../../wording/http.ts";
import { HttpError } from "../problem.ts";
import { jsonRoute, route, TEXT } from "../route.ts";

const Fine = shape({ ok: oneOf(true) });

export const healthRoutes = [
  jsonRoute(
    { open: true, operation: "healthz", path: "/healthz", summary: "The process is alive", gives: Fine },
    () => ({ ok: true }) as const,
  ),
  jsonRoute(
    {
      open: true,
      operation: "readyz",
      path: "/readyz",
      summary: "The log answers, and the views are level with it",
      gives: Fine,
    },
    async ({ ledger, host }) => {
      await ledger.ready().catch((error: unknown) => {
        // The cause may name a stream or a path, and this route has no token.
        host.server().service.log.warn(failureOf(error).detail.en);
        throw new HttpError("unavailable", http.notReady);
      });
      return { ok: true } as const;
    },
  ),
  route(
    {
      open: true,
      operation: "metrics",
      path: "/metrics",
      summary: "Prometheus metrics",
      gives: { "text/plain": TEXT },
    },
    async ({ host }) => {
      const { metrics } = host.server().service;
      return { type: metrics.contentType, body: await metrics.scrape() };
    },
  ),
];
