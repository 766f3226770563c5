import { list } from "../../../domain/codec.ts";
import { AddedWebhook, Webhook, WebhookRequest, WebhookResumption } from "../../../ledger/door.ts";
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
    ({ host, path }) => host.server().ledger.webhooks(path.chronicle),
  ),
  jsonRoute(
    {
      operation: "addWebhook",
      path: WEBHOOKS,
      summary: "Add a webhook. Its signing secret is shown this once",
      takes: WebhookRequest,
      gives: AddedWebhook,
    },
    ({ host, path, body }) => host.server().ledger.addWebhook(path.chronicle, body),
  ),
  jsonRoute(
    {
      operation: "resumeWebhook",
      path: `${WEBHOOKS}/{id}/resume`,
      summary: "Go on from the message that failed, at the same address or a new one",
      takes: WebhookResumption,
      gives: Webhook,
    },
    ({ host, path, body }) => host.server().ledger.resumeWebhook(path.chronicle, path.id, body),
  ),
  jsonRoute(
    {
      operation: "removeWebhook",
      method: "delete",
      path: `${WEBHOOKS}/{id}`,
      summary: "Remove a webhook",
      gives: Webhook,
    },
    ({ host, path }) => host.server().ledger.removeWebhook(path.chronicle, path.id),
  ),
];
