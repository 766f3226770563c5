import * as E from "fp-ts/lib/Either.js";
import { boolean, line, named, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { IN_MEMORY } from "../../store/folder.ts";
import { randomBase64 } from "../../store/hash.ts";
import { webhooks } from "../../wording/webhooks.ts";
import { mustBeOwner } from "../access/caller.ts";
import type { Core } from "../core.ts";
import { decoded, type Refusable, refused } from "../failure.ts";
import { type Context, within } from "../queries/scope.ts";
import { batchAfter } from "../subscriptions/batch.ts";
import * as files from "./files.ts";

// Adding, listing and removing. All are the owner's, since an address makes the server call wherever it points.

const MOST = 50;

export const WebhookRequest = named(
  "WebhookRequest",
  shape({ url: line(2000) }, { format: files.Format, npcs: boolean, entries: boolean }),
);
export type WebhookRequest = TypeOf<typeof WebhookRequest>;

/** Of the address only the origin is shown, since its path is often a password. */
const webhookFields = { ...files.settingFields, origin: string, ...files.healthFields };

export const Webhook = named("Webhook", shape(webhookFields));
export type Webhook = TypeOf<typeof Webhook>;

export const AddedWebhook = named("AddedWebhook", shape({ ...webhookFields, secret: string }));
export type AddedWebhook = TypeOf<typeof AddedWebhook>;

const DISCORD_PATH = /^\/api\/(v\d+\/)?webhooks\/\d+\/[\w-]+\/?$/;

export const listed = async (core: Core, settings: files.Settings): Promise<Webhook> => {
  const { url, secret, since, ...shown } = settings;
  const { checkpoint, sent, ...health } = await files.loadProgress(core, settings);
  return { ...shown, origin: new URL(url).origin, ...health };
};

const allSettings = async (core: Core): Promise<files.Settings[]> => {
  const all = await Promise.all((await files.webhookIds(core)).map((id) => files.loadSettings(core, id)));
  return all.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
};

const ownedId = (context: Context, chronicle: string): Promise<string> => {
  mustBeOwner(context.caller);
  return within(context, chronicle, (_db, scope) => scope.chronicle);
};

/** It is sent what happens from this moment on, whether or not anything is delivering yet. */
export const addWebhook = async (context: Context, name: string, input: unknown): Promise<Refusable<AddedWebhook>> => {
  const { core, lang } = context;
  const chronicle = await ownedId(context, name);
  if (core.folder.pathOf() === IN_MEMORY) return refused("not-allowed", webhooks.needsFolder);
  const request = decoded(WebhookRequest, input);
  const url = URL.parse(request.url.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    return refused("invalid", webhooks.badUrl);
  const { format = DISCORD_PATH.test(url.pathname) ? "discord" : "json", npcs = false, entries = false } = request;
  if (format === "discord" && npcs) return refused("invalid", webhooks.noNpcsInDiscord);
  if (format === "json" && entries) return refused("invalid", webhooks.entriesAnyway);

  const others = await allSettings(core);
  const twin = others.find((other) => other.chronicle === chronicle && other.url === url.href);
  if (twin) return refused("already-exists", webhooks.twice(twin.id));
  if (others.length >= MOST) return refused("not-allowed", webhooks.tooMany(MOST));

  const settings = {
    id: crypto.randomUUID().slice(-12),
    chronicle,
    format,
    npcs,
    entries,
    lang,
    createdAt: new Date().toISOString(),
    url: url.href,
    secret: `whsec_${randomBase64(32)}`,
    since: (await batchAfter(context, null, "now")).batch.checkpoint,
  };
  await files.saveSettings(core, settings);
  return E.right({ ...(await listed(core, settings)), secret: settings.secret });
};

export const listWebhooks = async (context: Context, name: string): Promise<Webhook[]> => {
  const chronicle = await ownedId(context, name);
  const own = (await allSettings(context.core)).filter((each) => each.chronicle === chronicle);
  return Promise.all(own.map((settings) => listed(context.core, settings)));
};

export const removeWebhook = async (context: Context, chronicle: string, id: string): Promise<Refusable<Webhook>> => {
  const held = await listWebhooks(context, chronicle);
  const wanted = decoded(Name, id).trim();
  const webhook = held.find((each) => each.id === wanted);
  if (!webhook) return refused("not-found", webhooks.unknown(id));
  await files.removeFiles(context.core, webhook.id);
  return E.right(webhook);
};
