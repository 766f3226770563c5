import {
  API,
  type APIInteraction,
  ApplicationCommandType,
  type APIChatInputApplicationCommandInteraction,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  type GatewayReadyDispatchData,
  InteractionType,
  PermissionFlagsBits,
} from "@discordjs/core";
import { DiscordAPIError, REST } from "@discordjs/rest";
import { LRUCache } from "lru-cache";
import { once } from "node:events";
import type { Door } from "../../ledger/door.ts";
import type { Refusal } from "../../verbs/params.ts";
import { bot, running } from "../../wording/discord/bot.ts";
import { langOf, type Text } from "../../wording/text.ts";
import { privately } from "./call.ts";
import { DEFINITIONS } from "./definitions.ts";
import { listen } from "./gateway.ts";
import { type Desk, postsFor, suggestionsFor } from "./interactions.ts";
import { causeOf, Dismissed, isWrongToken, persisting } from "./persisting.ts";
import { READING } from "./reading.ts";
import { inTime, respond } from "./respond.ts";
import { witnessSeals } from "./seals.ts";
import { WaysOut } from "./ways-out.ts";

/** Half of the three seconds that Discord allows, which leaves the other half to the network. */
const PATIENCE_MS = 1500;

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
    const work = () =>
      postsFor(desk, interaction).catch((bug: unknown) => {
        onTrouble(running.trouble(bug instanceof Error ? (bug.stack ?? bug.message) : String(bug)));
        return [privately([bot.failed[lang]])];
      });
    const writes = !(isSlash(interaction) && interaction.data.name in READING);
    await respond(api, interaction, work, { lang, patienceMs, writes });
  }
};

/** Commands that Discord refuses would be refused again, so the bot goes on with those that it had. */
const register = (api: API, application: string, { onTrouble }: BotOptions): Promise<unknown> =>
  api.applicationCommands.bulkOverwriteGlobalCommands(application, DEFINITIONS).catch((error: unknown) => {
    if (!(error instanceof DiscordAPIError) || isWrongToken(error)) throw error;
    onTrouble(running.commandsRefused(error.message));
  });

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
  const api = new API(rest);

  const desk = { owner, waysOut: new WaysOut() };
  const underWay = new Set<Promise<void>>();
  // An interaction can be answered only once. After a restart, its id as the command's keeps it from counting twice.
  const seen = new LRUCache<string, true>({ max: 10_000 });
  const take = (interaction: APIInteraction): void => {
    if (signal.aborted || seen.has(interaction.id)) return;
    seen.set(interaction.id, true);
    const answering: Promise<void> = answer(api, desk, interaction, options)
      .catch(report)
      .finally(() => underWay.delete(answering));
    underWay.add(answering);
  };

  let greet: (session: GatewayReadyDispatchData) => void;
  const ready = new Promise<GatewayReadyDispatchData>((resolve) => (greet = resolve));
  const onDispatch = (payload: GatewayDispatchPayload): void => {
    if (payload.t === GatewayDispatchEvents.Ready) greet(payload.d);
    if (payload.t === GatewayDispatchEvents.InteractionCreate) take(payload.d);
  };
  const introduce = async (): Promise<void> => {
    const session = await ready;
    await persisting(signal, retrying, () => register(api, session.application.id, options));
    onReady(session.user.username, invitationOf(session));
  };

  if (options.signal.aborted) return undefined;
  const witnessing = witnessSeals(api, owner, signal, onTrouble);
  const listening = Promise.all([listen(rest, token, { signal, onDispatch, onOutage: retrying }), introduce()]);
  try {
    await Promise.race([once(options.signal, "abort"), witnessing, listening]);
    return undefined;
  } catch (error) {
    if (error instanceof Dismissed) return { code: "forbidden", detail: error.detail };
    throw error;
  } finally {
    ending.abort();
    await Promise.allSettled([witnessing, ...underWay]);
  }
};
