import { type Door, Halt, type Link } from "../../ledger/door.ts";
import { bot } from "../../wording/discord/bot.ts";
import type { Lang } from "../../wording/text.ts";
import type { OptionName } from "./commands.ts";
import type { WaysOut } from "./ways-out.ts";

export type Options = Readonly<Partial<Record<OptionName, string | number | boolean>>>;

/** One interaction, by someone who has a seat. */
export interface Call {
  /** The interaction's, which is also the command's. */
  readonly id: string;
  readonly link: Link;
  readonly chronicle: string;
  readonly lang: Lang;
  /** With that person's role. */
  readonly ledger: Door;
  /** With a viewer's role. What it can read, and nothing else, may be said in the channel. */
  readonly onlooker: Door;
  readonly options: Options;
  /** What a mentioned person is called in this server. */
  readonly nameOf: (user: string) => string | undefined;
  readonly waysOut: WaysOut;
}

export interface Button {
  readonly label: string;
  readonly id: string;
}

/** Lines of Markdown, with rows of buttons below them. */
export interface Post {
  /** Only the person who asked sees it. */
  readonly isPrivate: boolean;
  readonly lines: readonly string[];
  readonly buttons: readonly (readonly Button[])[];
}

export const privately = (lines: Post["lines"], buttons: Post["buttons"] = []): Post => ({
  isPrivate: true,
  lines,
  buttons,
});

export const publicly = (lines: Post["lines"], buttons: Post["buttons"] = []): Post => ({
  isPrivate: false,
  lines,
  buttons,
});

/** The id of the character that an option names, if it was given. */
export const namedBy = async ({ ledger, chronicle, options }: Call, option: OptionName): Promise<string | undefined> =>
  options[option] === undefined ? undefined : ledger.characterId(chronicle, String(options[option]));

/** The character that was named, or else a player's only one. */
export const characterOf = async (call: Call): Promise<string> => {
  const [own, another] = call.ledger.caller.characters;
  const character = (await namedBy(call, "character")) ?? (another === undefined ? own : undefined);
  if (character === undefined) throw new Halt("invalid", bot.whichCharacter);
  return character;
};
