import { Command, type Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { COMMANDER_IN_SPANISH, misuse } from "../../wording/cli.ts";
import { ABOUT, FIRST_STEPS, FLAG } from "../../wording/help.ts";
import { type Lang, langOf, LANGS } from "../../wording/text.ts";
import { aidCommands } from "./commands/aids.ts";
import { analyticsCommands } from "./commands/analytics.ts";
import { characterCommands } from "./commands/characters.ts";
import { chronicleCommands } from "./commands/chronicle.ts";
import { debugCommands } from "./commands/debug.ts";
import { discordCommands } from "./commands/discord.ts";
import { execCommand } from "./commands/exec.ts";
import { fightCommands } from "./commands/fight.ts";
import { historyCommands } from "./commands/history.ts";
import { importCommand } from "./commands/import.ts";
import { maintenanceCommands } from "./commands/maintenance.ts";
import { mendingCommands } from "./commands/mending.ts";
import { mirrorCommand } from "./commands/mirror.ts";
import { nightCommands } from "./commands/night.ts";
import { togetherCommand } from "./commands/together.ts";
import { serveCommands } from "./commands/serve.ts";
import { tokenCommands } from "./commands/tokens.ts";
import { webhookCommands } from "./commands/webhooks.ts";
import { plainLines } from "./terminal.ts";
import { examplesText, type Flag, readBy, Verbs } from "./verbs.ts";
import { choice } from "./words.ts";

/** In the order of the help. */
const COMMANDS = [
  fightCommands,
  nightCommands,
  togetherCommand((verbs) => {
    for (const declare of [fightCommands, nightCommands, mendingCommands, characterCommands]) declare(verbs);
  }),
  aidCommands,
  mendingCommands,
  chronicleCommands,
  characterCommands,
  historyCommands,
  debugCommands,
  analyticsCommands,
  mirrorCommand,
  importCommand,
  execCommand,
  maintenanceCommands,
  serveCommands,
  tokenCommands,
  webhookCommands,
  discordCommands,
];

const from = (variable: string) => (option: Option) => option.env(variable);

const SETTINGS: readonly Flag[] = [
  ["--data <folder>", FLAG.data, from("VITAE_DATA")],
  ["--esdb <url>", FLAG.esdb, from("VITAE_ESDB")],
  ["-c, --chronicle <name>", FLAG.chronicle, from("VITAE_CHRONICLE")],
  ["--lang <code>", FLAG.lang, readBy((tag) => choice(LANGS)(tag.split(/[-_.]/)[0] ?? ""))],
  ["--as <name>", FLAG.as, from("VITAE_ACTOR")],
  ["--json", FLAG.json],
];

/** Settled before the arguments are parsed, since the help and the parser's complaints are in it. */
export const langOfCall = (args: readonly string[], env: NodeJS.ProcessEnv): Lang => {
  const flag = args
    .flatMap((arg, at) => (args[at - 1] === "--lang" ? arg : (/^--lang=(.*)/.exec(arg)?.[1] ?? [])))
    .at(-1);
  const locale = (): string => (process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "");
  return langOf(flag || env.VITAE_LANG || env.LC_ALL || env.LC_MESSAGES || env.LANG || locale());
};

/** Given the first word of a call, it stops declaring commands once it has that one, so that a hit starts sooner. */
export const programOf = (lang: Lang, word?: string): Command => {
  const translated = (words: string): string =>
    lang === "en"
      ? words
      : COMMANDER_IN_SPANISH.reduce((said, [english, spanish]) => said.replace(english, spanish), words);
  const program = new Command("vitae")
    .description(ABOUT[lang])
    .version(manifest.version, "-V, --version", FLAG.version[lang])
    .helpOption("-h, --help", FLAG.help[lang])
    .configureHelp({ showGlobalOptions: true, styleTitle: translated, subcommandTerm: termOf })
    .configureOutput({ outputError: (message, write) => write(plainLines(translated(message))) })
    .showHelpAfterError(misuse.seeHelp[lang])
    .addHelpText("after", examplesText(FIRST_STEPS, lang))
    .exitOverride();
  const verbs = new Verbs(program, lang);
  for (const flag of SETTINGS) program.addOption(verbs.option(flag));
  for (const declare of COMMANDS) {
    declare(verbs);
    if (program.commands.some((command) => command.name() === word)) break;
  }
  return program.helpCommand("help [command]", FLAG.help[lang]);
};

/** The list of commands shows names alone, so that it fits a narrow terminal. */
const termOf = (command: Command): string => command.name();
