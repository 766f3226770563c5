import {
  type API,
  type APIInteraction,
  ApplicationCommandType,
  type APIChatInputApplicationCommandInteraction,
  Client,
  GatewayDispatchEvents,
  type GatewayReadyDispatchData,
  InteractionType,
  PermissionFlagsBits,
} from "@discordjs/core";
import { DiscordAPIError, REST } from "@discordjs/rest";
import { type SessionInfo, WebSocketManager, WebSocketShardEvents } from "@discordjs/ws";
import { LRUCache } from "lru-cache";
import { once } from "node:events";
import pRetry from "p-retry";
import type { Door } from "../../ledger/door.ts";
import type { Refusal } from "../../verbs/params.ts";
import { bot, running } from "../../wording/discord/bot.ts";
import { langOf, type Text } from "../../wording/text.ts";
import { privately } from "./call.ts";
import { DEFINITIONS } from "./definitions.ts";
import { type Desk, postsFor, suggestionsFor } from "./interactions.ts";
import { inTime, respond } from "./respond.ts";
import { witnessSeals } from "./seals.ts";
import { WaysOut } from "./ways-out.ts";

/** Half of the three seconds that Discord allows, which leaves the other half to the network. */
const PATIENCE_MS = 1500;
const BACK_OFF = { retries: Infinity, minTimeout: 1000, maxTimeout: 60_000 };

const { ViewChannel, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;

export interface BotOptions {
  readonly token: string;
  /** The address of Discord's API, without its version. The API then says where the gateway is. */
  readonly api: string;
  readonly signal: AbortSignal;
  /** Called once, when the commands are registered. `invitation` adds the bot to a server. */
  readonly onReady: (name: string, invitation: string) => void;
  /** Called for what the bot survives. */
  readonly onTrouble: (what: Text) => void;
  readonly patienceMs?: number;
}

/** The message alone: the client's errors also hold an interaction's token and the words that were sent. */
const causeOf = (error: unknown): string => (error instanceof Error ? error.message || error.name : String(error));

const isSlash = (interaction: APIInteraction): interaction is APIChatInputApplicationCommandInteraction =>
  interaction.type === InteractionType.ApplicationCommand && interaction.data.type === ApplicationCommandType.ChatInput;

const answer = async (api: API, desk: Desk, interaction: APIInteraction, options: BotOptions): Promise<void> => {
  const { patienceMs = PATIENCE_MS, onTrouble } = options;
  if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
    // Suggestions cannot be deferred.
    const choices = (await inTime(suggestionsFor(desk, interaction), patienceMs)) ?? [];
    await api.interactions.createAutocompleteResponse(interaction.id, interaction.token, { choices });
  } else if (isSlash(interaction) || interaction.type === InteractionType.MessageComponent) {
    const lang = langOf(interaction.locale);
    const work = postsFor(desk, interaction).catch((bug: unknown) => {
      onTrouble(running.trouble(bug instanceof Error ? (bug.stack ?? bug.message) : String(bug)));
      return [privately([bot.failed[lang]])];
    });
    await respond(api, interaction, work, { lang, patienceMs });
  }
};

const isWrongToken = (error: unknown): boolean => error instanceof DiscordAPIError && error.status === 401;

/** Tries again, each time twice as late, until it succeeds or is stopped. A refused token is never tried again. */
const persisting = async (signal: AbortSignal, report: (cause: string) => void, attempt: () => Promise<unknown>) => {
  const tryOnce = () =>
    attempt().catch((error: unknown) => {
      if (isWrongToken(error)) throw error;
      if (!signal.aborted) report(causeOf(error));
      // p-retry would give up on a TypeError.
      throw new Error(causeOf(error));
    });
  await pRetry(tryOnce, { ...BACK_OFF, signal, shouldRetry: ({ error }) => !isWrongToken(error) }).catch(
    (error: unknown) => {
      if (!signal.aborted) throw error;
    },
  );
};

const gatewayOf = (rest: REST, token: string, signal: AbortSignal): WebSocketManager => {
  const sessions = new Map<number, SessionInfo | null>();
  return new WebSocketManager({
    token,
    rest,
    // Interactions need no intent, so the bot is sent no message and no list of members.
    intents: 0,
    updateSessionInfo: (shard, session) => void sessions.set(shard, session),
    // The client would reconnect even after `destroy`, if it was about to. It asks for this first, so it is held here.
    retrieveSessionInfo: (shard) => (signal.aborted ? new Promise(() => undefined) : (sessions.get(shard) ?? null)),
  });
};

const invitationOf = ({ application }: GatewayReadyDispatchData): string => {
  const permissions = ViewChannel | SendMessages | SendMessagesInThreads;
  return `https://discord.com/oauth2/authorize?client_id=${application.id}&scope=bot+applications.commands&permissions=${permissions.toString()}`;
};

/** Runs the bot on the owner's ledger until the signal, or until Discord refuses its token or dismisses it. */
export const runBot = async (owner: Door, options: BotOptions): Promise<Refusal | undefined> => {
  const { token, onReady, onTrouble } = options;
  const ending = new AbortController();
  const { signal } = ending;
  const report = (error: unknown): void => onTrouble(running.trouble(causeOf(error)));
  const retrying = (cause: string): void => onTrouble(running.retrying(cause));

  const rest = new REST({ api: options.api }).setToken(token);
  const gateway = gatewayOf(rest, token, signal);
  const client = new Client({ rest, gateway });
  const { api } = client;

  const desk = { owner, waysOut: new WaysOut() };
  const underWay = new Set<Promise<void>>();
  // An interaction can be answered only once. After a restart, its id as the command's keeps it from counting twice.
  const seen = new LRUCache<string, true>({ max: 10_000 });
  client.on(GatewayDispatchEvents.InteractionCreate, ({ data }) => {
    if (seen.has(data.id)) return;
    seen.set(data.id, true);
    const answering: Promise<void> = answer(api, desk, data, options)
      .catch(report)
      .finally(() => underWay.delete(answering));
    underWay.add(answering);
  });

  const dismissed = new Promise<Text>((resolve) =>
    gateway.on(WebSocketShardEvents.Error, ({ message }) =>
      resolve(message === "Authentication failed" ? running.wrongToken : running.dismissed(message)),
    ),
  );
  const ready = new Promise<GatewayReadyDispatchData>((resolve) => gateway.once(WebSocketShardEvents.Ready, resolve));

  const serve = async (): Promise<void> => {
    await persisting(signal, retrying, () => gateway.connect());
    const session = await ready;
    await persisting(signal, retrying, () =>
      api.applicationCommands.bulkOverwriteGlobalCommands(session.application.id, DEFINITIONS),
    );
    if (!signal.aborted) onReady(session.user.username, invitationOf(session));
  };
  const witness = (): Promise<void> => persisting(signal, report, () => witnessSeals(api, owner, signal, report));

  try {
    if (options.signal.aborted) return undefined;
    const ended = Promise.race([once(options.signal, "abort"), serve().then(witness)]).then(() => undefined);
    const detail = await Promise.race([ended, dismissed]);
    return detail && { code: "forbidden", detail };
  } catch (error) {
    if (isWrongToken(error)) return { code: "forbidden", detail: running.wrongToken };
    throw error;
  } finally {
    ending.abort();
    await gateway.destroy();
    await Promise.all(underWay);
  }
};
