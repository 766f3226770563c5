import {
  type APIApplicationCommandBasicOption,
  ApplicationCommandOptionType as Type,
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody as Definition,
} from "@discordjs/core";
import { GROUPS } from "../../verbs/catalogue.ts";
import { nameOf, type Param } from "../../verbs/params.ts";
import type { About } from "../../wording/verbs.ts";
import type { SlashCommand } from "./call.ts";
import { COMMANDS } from "./commands.ts";
import { isSuggested } from "./suggestions.ts";

// The slash commands as they are registered with Discord.

const inSpanish = (words: string) => ({ "es-ES": words, "es-419": words });

const labelled = (name: string, { en, es, spanish }: About) => ({
  name,
  name_localizations: inSpanish(spanish?.[0] ?? name),
  description: en,
  description_localizations: inSpanish(es),
});

const kindOf = (param: Param) => {
  const { kind, choices, range } = param.word;
  if (kind === "switch") return { type: Type.Boolean } as const;
  if (kind === "person") return { type: Type.User } as const;
  if (kind === "number") return { type: Type.Integer, min_value: range?.[0], max_value: range?.[1] } as const;
  if (!choices)
    return isSuggested(param) ? ({ type: Type.String, autocomplete: true } as const) : ({ type: Type.String } as const);
  const menu = Object.entries(choices).map(([value, { en, es }]) => ({
    name: en,
    name_localizations: inSpanish(es),
    value,
  }));
  return { type: Type.String, choices: menu } as const;
};

/** A player need not name their character. Discord wants the required options first. */
const optionsOf = ({ params }: SlashCommand): APIApplicationCommandBasicOption[] =>
  Object.entries(params)
    .flatMap(([key, param]) => {
      const required = param.needed === true && key !== "character";
      return param.about?.spanish ? { ...labelled(nameOf(param), param.about), ...kindOf(param), required } : [];
    })
    .sort((a, b) => Number(b.required) - Number(a.required));

const definitionOf = (name: string, command: SlashCommand) => ({
  ...labelled(name, command.about),
  options: optionsOf(command),
});

const subcommandsOf = (group: string) =>
  [...COMMANDS].flatMap(([name, command]) => {
    const [first, second] = name.split(" ");
    return first === group && second ? ({ type: Type.Subcommand, ...definitionOf(second, command) } as const) : [];
  });

export const DEFINITIONS: Definition[] = [
  ...[...COMMANDS].flatMap(([name, command]) => (name.includes(" ") ? [] : definitionOf(name, command))),
  ...Object.entries(GROUPS).map(([name, about]) => ({ ...labelled(name, about), options: subcommandsOf(name) })),
].map((each) => ({
  ...each,
  contexts: [InteractionContextType.Guild],
  integration_types: [ApplicationIntegrationType.GuildInstall],
}));
