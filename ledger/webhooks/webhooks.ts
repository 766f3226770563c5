import * as E from "fp-ts/lib/Either.js";
import { boolean, line, named, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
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

// Adding, listing, resuming and removing. All are the owner's, since an address makes the server call wherever it points.

const MOST = 50;

export const WebhookRequest = named(
  "WebhookRequest",
  shape({ url: line(2000) }, { format: files.Format, npcs: boolean, entries: boolean }),
);
export type WebhookRequest = TypeOf<typeof WebhookRequest>;

export const WebhookResumption = named("WebhookResumption", shape({}, { url: line(2000) }));
export type WebhookResumption = TypeOf<typeof WebhookResumption>;

/** Of the address only the origin is shown, since its path is often a password. */
const webhookFields = {
  ...files.settingFields,
  origin: string,
  ...files.healthFields,
  switchedOffAt: nullable(string),
};

export const Webhook = named("Webhook", shape(webhookFields));
export type Webhook = TypeOf<typeof Webhook>;

export const AddedWebhook = named("AddedWebhook", shape({ ...webhookFields, secret: string }));
export type AddedWebhook = TypeOf<typeof AddedWebhook>;

const DISCORD_PATH = /^\/api\/(v\d+\/)?webhooks\/\d+\/[\w-]+\/?$/;

export const listed = async (core: Core, settings: files.Settings): Promise<Webhook> => {
  const { url, secret, since, ...shown } = settings;
  const { checkpoint, sent, thread, switchedOffAt = null, ...health } = await files.loadProgress(core, settings);
  return { ...shown, origin: new URL(url).origin, ...health, switchedOffAt };
};

const allSettings = async (core: Core): Promise<files.Settings[]> => {
  const all = await Promise.all((await files.webhookIds(core)).map((id) => files.loadSettings(core, id)));
  return all.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
};

const ownedId = (context: Context, chronicle: string): Promise<string> => {
  mustBeOwner(context.caller);
  return within(context, chronicle, (_db, scope) => scope.chronicle);
};

const addressOf = (typed: string, chronicle: string, others: readonly files.Settings[]): Refusable<URL> => {
  const url = URL.parse(typed.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    return refused("invalid", webhooks.badUrl);
  const twin = others.find((other) => other.chronicle === chronicle && other.url === url.href);
  return twin ? refused("already-exists", webhooks.twice(twin.id)) : E.right(url);
};

/** It is sent what happens from this moment on, whether or not anything is delivering yet. */
export const addWebhook = async (context: Context, name: string, input: unknown): Promise<Refusable<AddedWebhook>> => {
  const { core, lang } = context;
  const chronicle = await ownedId(context, name);
  if (core.folder.pathOf() === IN_MEMORY) return refused("not-allowed", webhooks.needsFolder);
  const request = decoded(WebhookRequest, input);
  const others = await allSettings(core);
  const address = addressOf(request.url, chronicle, others);
  if (E.isLeft(address)) return address;
  const url = address.right;
  const { format = DISCORD_PATH.test(url.pathname) ? "discord" : "json", npcs = false, entries = false } = request;
  if (format === "discord" && npcs) return refused("invalid", webhooks.noNpcsInDiscord);
  if (format === "json" && entries) return refused("invalid", webhooks.entriesAnyway);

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

const settingsOf = async (context: Context, name: string, id: string): Promise<Refusable<files.Settings>> => {
  const chronicle = await ownedId(context, name);
  const wanted = decoded(Name, id).trim();
  const found = (await allSettings(context.core)).find((each) => each.chronicle === chronicle && each.id === wanted);
  return found ? E.right(found) : refused("not-found", webhooks.unknown(id));
};

/** It goes on at once from the message that failed, at a new address if one is given. Its secret stays. */
export const resumeWebhook = async (
  context: Context,
  chronicle: string,
  id: string,
  input: unknown = {},
): Promise<Refusable<Webhook>> => {
  const { core } = context;
  const found = await settingsOf(context, chronicle, id);
  if (E.isLeft(found)) return found;
  const old = found.right;
  const others = (await allSettings(core)).filter((other) => other.id !== old.id);
  const address = addressOf(decoded(WebhookResumption, input).url ?? old.url, old.chronicle, others);
  if (E.isLeft(address)) return address;
  if (old.format !== "discord" && address.right.href !== old.url && DISCORD_PATH.test(address.right.pathname))
    return refused("invalid", webhooks.otherFormat);

  const settings = { ...old, url: address.right.href };
  if (settings.url !== old.url) await files.saveSettings(core, settings);
  const { switchedOffAt, thread, ...progress } = await files.loadProgress(core, settings);
  // A forum's post may be what is gone, so another is opened.
  const isAfresh = switchedOffAt !== undefined || settings.url !== old.url;
  if (isAfresh || progress.failures > 0)
    await files.saveProgress(core, old.id, {
      ...progress,
      thread: isAfresh ? undefined : thread,
      failures: 0,
      error: null,
    });
  return E.right(await listed(core, settings));
};

export const removeWebhook = async (context: Context, chronicle: string, id: string): Promise<Refusable<Webhook>> => {
  const found = await settingsOf(context, chronicle, id);
  if (E.isLeft(found)) return found;
  const webhook = await listed(context.core, found.right);
  await files.removeFiles(context.core, webhook.id);
  return E.right(webhook);
};
