import { anyObject } from "../../../domain/codec.ts";
import { openApiOf } from "../openapi.ts";
import { jsonRoute, type HttpRoute } from "../route.ts";
import { accessRoutes } from "./access.ts";
import { aidRoutes } from "./aids.ts";
import { analyticsRoutes } from "./analytics.ts";
import { archiveRoutes } from "./archives.ts";
import { commandRoute } from "./commands.ts";
import { debugRoutes } from "./debug.ts";
import { discordRoutes } from "./discord.ts";
import { feedRoute } from "./feed.ts";
import { healthRoutes } from "./health.ts";
import { historyRoutes } from "./history.ts";
import { importRoutes } from "./import.ts";
import { lossRoutes } from "./losses.ts";
import { proofRoutes } from "./proofs.ts";
import { tableRoutes } from "./table.ts";
import { wayInRoutes } from "./way-in.ts";
import { webhookRoutes } from "./webhooks.ts";

export const ROUTES: readonly HttpRoute[] = [
  commandRoute,
  ...tableRoutes,
  ...historyRoutes,
  ...proofRoutes,
  ...debugRoutes,
  feedRoute,
  ...analyticsRoutes,
  ...importRoutes,
  ...aidRoutes,
  ...accessRoutes,
  ...archiveRoutes,
  ...wayInRoutes,
  ...lossRoutes,
  ...discordRoutes,
  ...webhookRoutes,
  ...healthRoutes,
  jsonRoute(
    { operation: "openApi", path: "/openapi.json", summary: "This document", open: true, gives: anyObject },
    () => ({ ...openApiOf(ROUTES) }),
  ),
];
