import {
  type APIApplicationCommandAutocompleteInteraction as Typing,
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteraction as Slash,
  type APIMessageComponentInteraction as Press,
  type APIUser,
  ApplicationCommandOptionType,
  ChannelType,
  InteractionType,
} from "@discordjs/core";
import { type Door, failureOf, Halt } from "../../ledger/door.ts";
import { bot } from "../../wording/discord/bot.ts";
import { type Lang, langOf } from "../../wording/text.ts";
import { type Call, type Options, type Post, privately } from "./call.ts";
import { pressed } from "./presses.ts";
import { remark } from "./recording.ts";
import { linked } from "./seating.ts";
import { suggest, type Suggestion } from "./suggestions.ts";
import { VERBS } from "./verbs.ts";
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

/** A thread shares its channel's link, unless it has one of its own. */
const channelsOf = ({ channel }: Slash | Press | Typing): string[] => {
  if (!channel) return [];
  const isThread = channel.type === ChannelType.PublicThread || channel.type === ChannelType.PrivateThread;
  return isThread && channel.parent_id ? [channel.id, channel.parent_id] : [channel.id];
};

type Given = APIApplicationCommandInteractionDataOption;

/** The command's name with its subcommand, and the options that have a value. */
const verbOf = (name: string, given: readonly Given[] = []): { verb: string; given: readonly Given[] } => {
  const [first] = given;
  return first?.type === ApplicationCommandOptionType.Subcommand
    ? verbOf(`${name} ${first.name}`, first.options)
    : { verb: name, given };
};

const optionsOf = (given: readonly Given[]): Options =>
  Object.fromEntries(given.flatMap((option) => ("value" in option ? [[option.name, option.value]] : [])));

/** Null for someone who has no seat here. */
const callOf = async ({ owner, waysOut }: Desk, interaction: Slash | Press | Typing, options: Options) => {
  const found = await owner.seatIn(channelsOf(interaction), userOf(interaction)?.id ?? "");
  if (!found) return null;
  const { link, caller } = found;
  const { chronicle } = link;
  const lang = langOf(interaction.locale);
  const resolved = interaction.type === InteractionType.ApplicationCommand ? interaction.data.resolved : undefined;
  return {
    id: interaction.id,
    link,
    chronicle,
    lang,
    ledger: owner.as(caller, { lang }),
    onlooker: onlookerOf(owner, chronicle, lang),
    options,
    nameOf: (user) => nicknameOf(resolved?.users?.[user], resolved?.members?.[user]?.nick),
    waysOut,
  } satisfies Call;
};

const link = ({ owner }: Desk, interaction: Slash, { code, name }: Options): Promise<void> => {
  const { channel, member, locale } = interaction;
  const user = userOf(interaction);
  return owner.as(owner.caller, { lang: langOf(locale) }).linkChannel({
    code,
    channel: channel.id,
    channelName: channel.name ?? channel.id,
    user: user?.id,
    name: name ?? nicknameOf(user, member?.nick),
  });
};

const seatedCall = async (...given: Parameters<typeof callOf>): Promise<Call> => {
  const call = await callOf(...given);
  if (!call) throw new Halt("forbidden", bot.howToJoin);
  return call;
};

const typed = async (desk: Desk, interaction: Slash): Promise<Post[]> => {
  const { verb, given } = verbOf(interaction.data.name, interaction.data.options);
  const options = optionsOf(given);
  if (verb === "link") await link(desk, interaction, options);
  const call = await seatedCall(desk, interaction, options);
  const act = verb === "link" ? linked : VERBS.get(verb);
  if (!act) throw new Halt("invalid", bot.unknownCommand);
  return act(call);
};

/** Rejects only for a bug. Any refusal is told to the asker alone. */
export const postsFor = async (desk: Desk, interaction: Slash | Press): Promise<Post[]> => {
  try {
    return interaction.type === InteractionType.MessageComponent
      ? await pressed(await seatedCall(desk, interaction, {}), interaction.data.custom_id)
      : await typed(desk, interaction);
  } catch (error) {
    return [privately([remark(failureOf(error).detail[langOf(interaction.locale)])])];
  }
};

export const suggestionsFor = async (desk: Desk, interaction: Typing): Promise<Suggestion[]> => {
  const { verb, given } = verbOf(interaction.data.name, interaction.data.options);
  const focused = given.find((option) => "focused" in option && option.focused);
  try {
    const call = await callOf(desk, interaction, optionsOf(given));
    return call && focused && "value" in focused ? await suggest(call, verb, focused.name, String(focused.value)) : [];
  } catch (error) {
    failureOf(error);
    return [];
  }
};
