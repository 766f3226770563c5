import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOptionChoice,
  ApplicationCommandOptionType as Type,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody as Definition,
} from "@discordjs/core";
import { LIMITS } from "../../domain/limits.ts";
import { COMMAND, type Label, OPTION } from "../../wording/discord/commands.ts";
import { DAMAGE } from "../../wording/terms.ts";
import type { Text } from "../../wording/text.ts";
import { ROLE } from "../../wording/web/shell.ts";

// The slash commands as they are registered with Discord. What each does is in verbs.ts.

export type OptionName = keyof typeof OPTION;

const MOST_LOG_ROWS = 50;

const inSpanish = (words: string) => ({ "es-ES": words, "es-419": words });

const labelled = (name: string, { es, about }: Label) => ({
  name,
  name_localizations: inSpanish(es),
  description: about.en,
  description_localizations: inSpanish(about.es),
});

const choicesOf = (names: Readonly<Record<string, Text>>): APIApplicationCommandOptionChoice<string>[] =>
  Object.entries(names).map(([value, { en, es }]) => ({ name: en, name_localizations: inSpanish(es), value }));

const words = { type: Type.String, max_length: LIMITS.name } as const;
const suggested = { ...words, autocomplete: true } as const;
const yesOrNo = { type: Type.Boolean } as const;
const from = (min_value: number, max_value?: number) => ({ type: Type.Integer, min_value, max_value }) as const;
const amount = from(1, LIMITS.amount);
const { player, viewer, storyteller } = ROLE;

const KINDS = {
  character: suggested,
  levels: amount,
  type: { type: Type.String, choices: choicesOf(DAMAGE) },
  source: words,
  attacker: suggested,
  note: { ...words, max_length: LIMITS.note },
  points: amount,
  purpose: suggested,
  spread: yesOrNo,
  override: words,
  from: suggested,
  harm: amount,
  status: { ...suggested, max_length: LIMITS.status },
  on: yesOrNo,
  entry: from(1),
  count: from(1, MOST_LOG_ROWS),
  number: from(0, LIMITS.turn),
  clear: yesOrNo,
  nights: amount,
  hunting: yesOrNo,
  title: words,
  session: from(0, LIMITS.session),
  code: words,
  person: { type: Type.User },
  plays: suggested,
  role: { type: Type.String, choices: choicesOf({ player, viewer, storyteller }) },
  name: { ...words, max_length: 100 },
} as const satisfies Record<OptionName, unknown>;

/** Discord wants the required options first. */
const command = (name: keyof typeof COMMAND, required: OptionName[], optional: OptionName[]) => ({
  ...labelled(name, COMMAND[name]),
  options: [...required, ...optional].map((option): APIApplicationCommandBasicOption => ({
    ...labelled(option, OPTION[option]),
    ...KINDS[option],
    required: required.includes(option),
  })),
});

const subcommand = (...given: Parameters<typeof command>) => ({ type: Type.Subcommand, ...command(...given) }) as const;

export const DEFINITIONS: Definition[] = [
  command("hit", ["levels", "type"], ["character", "source", "attacker", "note"]),
  command("heal", [], ["points", "character", "spread", "override", "note"]),
  command("spend", ["points", "purpose"], ["character", "spread", "override", "note"]),
  command("feed", ["points"], ["character", "source", "from", "harm", "note"]),
  command("status", ["status"], ["on", "character", "note"]),
  command("sheet", [], ["character"]),
  command("table", [], []),
  command("undo", [], ["character", "entry"]),
  command("log", [], ["character", "count"]),
  command("turn", [], ["number", "clear"]),
  command("night", [], ["nights", "hunting"]),
  { ...command("session", [], []), options: [subcommand("start", [], ["title"]), subcommand("end", [], [])] },
  command("recap", [], ["session"]),
  command("link", ["code"], ["name"]),
  command("unlink", [], []),
  command("seat", ["person"], ["plays", "role", "name"]),
  command("unseat", ["person"], []),
].map((each) => ({
  ...each,
  contexts: [InteractionContextType.Guild],
  integration_types: [ApplicationIntegrationType.GuildInstall],
}));
