import { list } from "../../../domain/codec.ts";
import { AddedWebhook, Webhook, WebhookRequest } from "../../../ledger/door.ts";
import { CHRONICLE, jsonRoute } from "../route.ts";

const WEBHOOKS = `${CHRONICLE}/webhooks`;

export const webhookRoutes = [
  jsonRoute(
    {
      operation: "webhooks",
      path: WEBHOOKS,
      summary: "The chronicle's webhooks, and how they fare. For the owner",
      gives: list(Webhook),
    },
    ({ ledger, path }) => ledger.webhooks(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "addWebhook",
      path: WEBHOOKS,
      summary: "Add a webhook. Its signing secret is shown this once",
      takes: WebhookRequest,
      gives: AddedWebhook,
    },
    ({ ledger, path, body }) => ledger.addWebhook(path.chronicle, body),
  ),
  jsonRoute(
    {
      operation: "removeWebhook",
      method: "delete",
      path: `${WEBHOOKS}/{id}`,
      summary: "Remove a webhook",
      gives: Webhook,
    },
    ({ ledger, path }) => ledger.removeWebhook(path.chronicle, path.id),
  ),
];
