import { Command } from "commander";
import * as E from "fp-ts/lib/Either.js";
import manifest from "../../package.json" with { type: "json" };
import { MENDING } from "../../verbs/mending.ts";
import { decode, type Refusal } from "../../verbs/params.ts";
import { PLAY } from "../../verbs/play.ts";
import { COMMANDER_IN_SPANISH, misuse } from "../../wording/cli.ts";
import { ABOUT, FIRST_STEPS, FLAG, HEADING } from "../../wording/help.ts";
import { type Lang, langOf, type Text } from "../../wording/text.ts";
import { type CliCommands, declare, given } from "./command.ts";
import { AIDS } from "./commands/aids.ts";
import { exportRows, stats } from "./commands/analytics.ts";
import { CHARACTERS } from "./commands/characters.ts";
import { CHRONICLES, showTurn } from "./commands/chronicle.ts";
import { DEBUGGING } from "./commands/debug.ts";
import { DISCORD } from "./commands/discord.ts";
import { exec } from "./commands/exec.ts";
import { HISTORY } from "./commands/history.ts";
import { importFiles } from "./commands/import.ts";
import { MAINTENANCE } from "./commands/maintenance.ts";
import { mirror } from "./commands/mirror.ts";
import { SERVING } from "./commands/serve.ts";
import { TOKENS } from "./commands/tokens.ts";
import { rendered, together } from "./commands/verbs.ts";
import { WEBHOOKS } from "./commands/webhooks.ts";
import { makesALedger, unheeded } from "./heeded.ts";
import { SETTINGS } from "./shell.ts";
import { PROGRAM, rememberCall } from "./suggest.ts";
import { plainLines } from "./terminal.ts";

/** In the order of the help. */
const COMMANDS: readonly (readonly [heading: Text, CliCommands])[] = [
  [HEADING.table, { ...rendered(PLAY, { turn: showTurn }), together, ...AIDS }],
  [HEADING.mending, rendered(MENDING)],
  [HEADING.chronicle, { ...CHRONICLES, ...CHARACTERS }],
  [HEADING.reading, { ...HISTORY, stats }],
  [HEADING.debugging, DEBUGGING],
  [HEADING.data, { export: exportRows, mirror, import: importFiles, exec }],
  [HEADING.maintenance, MAINTENANCE],
  [HEADING.serving, { ...SERVING, ...TOKENS, ...WEBHOOKS, ...DISCORD }],
];

/** Settled before the arguments are parsed, since the help and the parser's complaints are in it. */
export const langOfCall = (args: readonly string[], env: NodeJS.ProcessEnv): Lang => {
  const flag = args
    .flatMap((arg, at) => (args[at - 1] === "--lang" ? arg : (/^--lang=(.*)/.exec(arg)?.[1] ?? [])))
    .at(-1);
  const locale = (): string => (process.platform === "win32" ? Intl.DateTimeFormat().resolvedOptions().locale : "");
  return langOf(flag || env.VITAE_LANG || env.LC_ALL || env.LC_MESSAGES || env.LANG || locale());
};

const examplesText = (examples: readonly string[], lang: Lang): string =>
  `\n${HEADING.examples[lang]}\n${examples.map((example) => `  ${PROGRAM} ${example}`).join("\n")}`;

/** Given the first word of a call, it declares only the command of that name, so that a hit starts sooner. */
export const programOf = (lang: Lang, word?: string, onRefusal?: (refusal: Refusal) => Promise<void>): Command => {
  const translated = (words: string): string =>
    lang === "en"
      ? words
      : COMMANDER_IN_SPANISH.reduce((said, [english, spanish]) => said.replace(english, spanish), words);
  const program = new Command("vitae")
    .description(ABOUT[lang])
    .version(manifest.version, "-V, --version", FLAG.version[lang])
    .helpOption("-h, --help", FLAG.help[lang])
    // The list of commands shows names alone, so that it fits a narrow terminal.
    .configureHelp({ showGlobalOptions: true, styleTitle: translated, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (message, write) => write(plainLines(translated(message))) })
    .showHelpAfterError(misuse.seeHelp[lang])
    .addHelpText("after", examplesText(FIRST_STEPS, lang))
    .exitOverride();
  const readSettings = declare(program, SETTINGS, lang);

  const all = COMMANDS.flatMap(([heading, commands]) =>
    Object.entries(commands).map(([name, command]) => ({ ...command, heading, path: name.split(" ") })),
  );
  const meant = all.filter(({ path }) => path[0] === word);
  for (const { heading, path, help, params, run, isDefault, takesAnyFlag = false } of meant.length > 0 ? meant : all) {
    const [name = "", inner] = path;
    const group = inner && program.commands.find((each) => each.name() === name);
    const parser = group ? group.command(inner, { isDefault }) : program.command(name).helpGroup(heading[lang]);
    parser
      .description(help[lang])
      .addHelpText("after", examplesText(help.examples, lang))
      .allowUnknownOption(takesAnyFlag);
    const read = declare(parser, params, lang);
    if (!run) continue;
    parser.action(async () => {
      const whole = path.join(" ");
      rememberCall(
        program,
        all.flatMap((each) => each.path[0] ?? []),
        whole === "serve",
      );
      const found = E.flatMap(readSettings(), (typed) => decode(SETTINGS, typed));
      const refusal =
        unheeded(whole, program, parser) ??
        (await given(found, (settings) =>
          given(read(), (typed) => run({ settings, lang, program, makesALedger: makesALedger(whole) }, typed)),
        ));
      if (refusal) await onRefusal?.(refusal);
    });
  }
  return program.helpCommand("help [command]", FLAG.help[lang]);
};
