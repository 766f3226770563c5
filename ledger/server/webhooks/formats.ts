import { findEvent } from "../../../domain/events.ts";
import manifest from "../../../package.json" with { type: "json" };
import { bold, entryLine, vitalsLine } from "../../../wording/discord/lines.ts";
import { messagesOf, QUIET } from "../../../wording/discord/messages.ts";
import { chronicleEntryText } from "../../../wording/entries.ts";
import { webhooks } from "../../../wording/webhooks.ts";
import { recap } from "../../queries/recap.ts";
import { type Context, sessionOf, within } from "../../queries/scope.ts";
import type { Action } from "../../subscriptions/batch.ts";
import type { Settings } from "../../webhooks/files.ts";

/** How a webhook tells what happened. Each body is one request. `context` has the webhook's own sight and language. */
export interface Format {
  readonly query: Readonly<Record<string, string>>;
  readonly userAgent: string;
  /** The statuses by which its receivers say that asking again is of no use. */
  readonly final: readonly number[];
  readonly action: (context: Context, settings: Settings, action: Action) => Promise<object[]>;
  /** The log no longer holds what was last sent, or the webhook now sees other characters. */
  readonly reset: (settings: Settings, sightChanged: boolean) => object[];
}

const sessionEndedBy = ({ events }: Action): number | undefined => findEvent(events, "SessionEnded")?.number;

const json: Format = {
  query: {},
  userAgent: "vitae-ledger",
  final: [410],
  action: async (context, _settings, action) => {
    const ended = sessionEndedBy(action);
    const seal =
      ended === undefined
        ? undefined
        : await within(context, action.chronicle, (db, scope) => sessionOf(db, scope, ended).seal);
    const { checkpoint, ...data } = action;
    return [{ type: "action.recorded", timestamp: action.recordedAt, data: { ...data, seal } }];
  },
  reset: ({ chronicle }, sightChanged) => [
    { type: "log.reset", timestamp: new Date().toISOString(), data: { chronicle, sightChanged } },
  ],
};

const channelLines = async (context: Context, { entries }: Settings, action: Action): Promise<string[]> => {
  const { lang } = context;
  const session = sessionEndedBy(action);
  if (session !== undefined) return (await recap(context, action.chronicle, { session })).trimEnd().split("\n");
  if (!entries || action.abandoned) return [];
  const heading = chronicleEntryText(action.events)[lang];
  return [
    ...(heading === "" ? [] : [bold(heading)]),
    ...action.entries.flatMap((step) => [entryLine(step, lang), vitalsLine(step.after, lang)]),
  ];
};

const discord: Format = {
  // Without it, Discord reports no error for a message that it did not save.
  query: { wait: "true" },
  // Discord may block a client that names itself in another form, or that goes on using a webhook that is gone.
  userAgent: `DiscordBot (${manifest.name}, ${manifest.version})`,
  final: [400, 401, 403, 404, 410],
  action: async (...given) => messagesOf(await channelLines(...given)).map((content) => ({ content, ...QUIET })),
  // A channel builds nothing that a change of sight could put wrong.
  reset: ({ lang }, sightChanged) => (sightChanged ? [] : [{ content: webhooks.reset[lang], ...QUIET }]),
};

export const FORMATS: Readonly<Record<Settings["format"], Format>> = { json, discord };
