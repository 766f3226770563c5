import { list } from "../../../domain/codec.ts";
import { AddedWebhook, Webhook, WebhookRequest } from "../../../ledger/door.ts";
import { CHRONICLE, jsonRoute, NO_QUERY } from "../route.ts";

const webhooks = { path: `${CHRONICLE}/webhooks`, query: NO_QUERY };

export const webhookRoutes = [
  jsonRoute(
    {
      ...webhooks,
      operation: "webhooks",
      method: "get",
      summary: "The chronicle's webhooks, and how they fare. For the owner",
      gives: list(Webhook),
    },
    ({ ledger, path }) => ledger.webhooks(path.chronicle),
  ),
  jsonRoute(
    {
      ...webhooks,
      operation: "addWebhook",
      method: "post",
      summary: "Add a webhook. Its signing secret is shown this once",
      takes: WebhookRequest,
      gives: AddedWebhook,
    },
    ({ ledger, path, body }) => ledger.addWebhook(path.chronicle, body),
  ),
  jsonRoute(
    {
      ...webhooks,
      operation: "removeWebhook",
      method: "delete",
      path: `${webhooks.path}/{id}`,
      summary: "Remove a webhook",
      gives: Webhook,
    },
    ({ ledger, path }) => ledger.removeWebhook(path.chronicle, path.id),
  ),
];
