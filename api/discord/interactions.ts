import {
  type APIApplicationCommandAutocompleteInteraction as Typing,
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteraction as Slash,
  type APIMessageComponentInteraction as Press,
  type APIUser,
  ApplicationCommandOptionType,
  ChannelType,
  InteractionType,
  PermissionFlagsBits,
  type ThreadChannelType,
} from "@discordjs/core";
import * as E from "fp-ts/lib/Either.js";
import { type Door, failureOf } from "../../ledger/door.ts";
import { decode, nameOf, type Typed } from "../../verbs/params.ts";
import { bot } from "../../wording/discord/bot.ts";
import { type Lang, langOf } from "../../wording/text.ts";
import { tableOf } from "../table.ts";
import { type Call, type Post, refused } from "./call.ts";
import { COMMANDS } from "./commands.ts";
import { pressed } from "./presses.ts";
import { LINK } from "./seating.ts";
import { suggest, type Suggestion } from "./suggestions.ts";
import type { WaysOut } from "./ways-out.ts";

// From what Discord sends to who is asking for what.

/** The ledger as its owner sees it, which only finds out who is asking. */
export interface Desk {
  readonly owner: Door;
  readonly waysOut: WaysOut;
}

export const onlookerOf = (owner: Door, chronicle: string, lang: Lang): Door =>
  owner.as({ name: "Discord", role: "viewer", chronicle }, { lang });

const nicknameOf = (user: APIUser | undefined, nick: string | null | undefined): string | undefined =>
  nick ?? user?.global_name ?? user?.username;

const userOf = ({ member, user }: Slash | Press | Typing): APIUser | undefined => member?.user ?? user;

type Channel = (Slash | Press | Typing)["channel"];

const isThread = (channel: Channel): channel is Extract<Channel, { type: ThreadChannelType }> =>
  channel?.type === ChannelType.PublicThread ||
  channel?.type === ChannelType.PrivateThread ||
  channel?.type === ChannelType.AnnouncementThread;

/** A thread shares its channel's link, unless it has one of its own. */
const channelsOf = ({ channel }: Slash | Press | Typing): string[] => {
  if (!channel) return [];
  return isThread(channel) && channel.parent_id ? [channel.id, channel.parent_id] : [channel.id];
};

/** Answering a command takes no permission, but posting unasked does. */
const mayPost = ({ channel, app_permissions }: Slash | Press | Typing): boolean => {
  const { ViewChannel, SendMessages, SendMessagesInThreads } = PermissionFlagsBits;
  const needed = ViewChannel | (isThread(channel) ? SendMessagesInThreads : SendMessages);
  return (BigInt(app_permissions) & needed) === needed;
};

type Given = APIApplicationCommandInteractionDataOption;

/** The command's name with its subcommand, and the options that have a value. */
const verbOf = (name: string, given: readonly Given[] = []): { verb: string; given: readonly Given[] } => {
  const [first] = given;
  return first?.type === ApplicationCommandOptionType.Subcommand
    ? verbOf(`${name} ${first.name}`, first.options)
    : { verb: name, given };
};

/** Each option's value as the word for its parameter. One that was never offered is passed over. */
const typedIn = (verb: string, given: readonly Given[]): Typed =>
  Object.fromEntries(
    Object.entries(COMMANDS.get(verb)?.params ?? {}).flatMap(([key, param]) => {
      const option = param.about?.spanish && given.find(({ name }) => name === nameOf(param));
      if (!option || !("value" in option)) return [];
      return [[key, [typeof option.value === "boolean" ? (option.value ? "on" : "off") : String(option.value)]]];
    }),
  );

/** Null for someone who has no seat here. */
const callOf = async ({ owner, waysOut }: Desk, interaction: Slash | Press | Typing): Promise<Call | null> => {
  const found = await owner.seatIn(channelsOf(interaction), userOf(interaction)?.id ?? "");
  if (!found) return null;
  const { link, caller } = found;
  const { chronicle } = link;
  const lang = langOf(interaction.locale);
  const resolved = interaction.type === InteractionType.ApplicationCommand ? interaction.data.resolved : undefined;
  const ledger = owner.as(caller, { lang });
  return {
    id: interaction.id,
    link,
    chronicle,
    lang,
    ledger,
    table: tableOf(ledger, chronicle),
    onlooker: onlookerOf(owner, chronicle, lang),
    nameOf: (user) => nicknameOf(resolved?.users?.[user], resolved?.members?.[user]?.nick),
    mayPost: mayPost(interaction),
    waysOut,
  };
};

/** `/link` is for someone who has no seat yet, so the owner's ledger does it. */
const link = async ({ owner }: Desk, interaction: Slash, typed: Typed): Promise<void> => {
  const values = decode(LINK, typed);
  if (E.isLeft(values)) return;
  const { channel, member, locale } = interaction;
  const user = userOf(interaction);
  await owner.as(owner.caller, { lang: langOf(locale) }).linkChannel({
    code: values.right.code,
    channel: channel.id,
    channelName: channel.name ?? channel.id,
    user: user?.id,
    name: values.right.name ?? nicknameOf(user, member?.nick),
  });
};

/** Rejects only for a bug. */
export const postsFor = async (desk: Desk, interaction: Slash | Press): Promise<Post[]> => {
  const asker = { lang: langOf(interaction.locale) };
  const seated = async (act: (call: Call) => Post[] | Promise<Post[]>): Promise<Post[]> => {
    const call = await callOf(desk, interaction);
    return call ? act(call) : refused(asker, bot.howToJoin);
  };
  try {
    if (interaction.type === InteractionType.MessageComponent)
      return await seated((call) => pressed(call, interaction.data.custom_id));
    const { verb, given } = verbOf(interaction.data.name, interaction.data.options);
    const typed = typedIn(verb, given);
    if (verb === "link") await link(desk, interaction, typed);
    return await seated((call) => COMMANDS.get(verb)?.run(call, typed) ?? refused(asker, bot.unknownCommand));
  } catch (error) {
    return refused(asker, failureOf(error).detail);
  }
};

export const suggestionsFor = async (desk: Desk, interaction: Typing): Promise<Suggestion[]> => {
  const { verb, given } = verbOf(interaction.data.name, interaction.data.options);
  const focused = given.find((option) => "focused" in option && option.focused);
  try {
    const call = await callOf(desk, interaction);
    if (!call || !focused || !("value" in focused)) return [];
    return await suggest(call, verb, focused.name, String(focused.value), typedIn(verb, given));
  } catch (error) {
    failureOf(error);
    return [];
  }
};
