import { type Command, Option } from "commander";
import { DEBUG_FLAG } from "../../wording/debug-help.ts";
import { FLAG, HEADING, type Help } from "../../wording/help.ts";
import type { Lang, Text } from "../../wording/text.ts";
import { type Settings, Shell } from "./shell.ts";
import { labelled, number } from "./words.ts";

/** A flag as it is typed, what it means, and how its value is read. */
export type Flag = readonly [syntax: string, meaning: Text, more?: (option: Option) => Option];

export const numeric = (option: Option): Option => option.argParser(number);

export const readBy =
  <A>(read: (word: string, earlier: A | undefined) => A) =>
  (option: Option): Option =>
    option.argParser<A | undefined>(read);

export const ON_CHRONICLE: readonly Flag[] = [
  ["-n, --note <text>", FLAG.note],
  ["--when <time>", FLAG.when],
  ["--id <id>", FLAG.id],
  ["--meta <pair>", DEBUG_FLAG.meta, readBy(labelled)],
  ["--dry-run", FLAG.dryRun],
];

export const ON_CHARACTER: readonly Flag[] = [
  ...ON_CHRONICLE,
  ["--for-session <number>", FLAG.forSession, numeric],
  ["--expect <entry>", FLAG.expect, numeric],
];

export const REASON: Flag = ["--reason <text>", FLAG.reason];

export const examplesText = (examples: readonly string[], lang: Lang): string =>
  `\n${HEADING.examples[lang]}\n${examples.map((example) => `  vitae ${example}`).join("\n")}`;

/** Declares the commands under one parent, in one language. */
export class Verbs {
  readonly parent: Command;
  readonly lang: Lang;
  readonly #shell: Shell | undefined;

  constructor(parent: Command, lang: Lang, shell?: Shell) {
    this.#shell = shell;
    this.parent = parent;
    this.lang = lang;
  }

  /** For commands that are typed inside another, and act in its shell. */
  within(shell: Shell): Verbs {
    return new Verbs(
      this.parent.createCommand(this.parent.name()).copyInheritedSettings(this.parent),
      this.lang,
      shell,
    );
  }

  /** Those declared next stand under this heading in the help. */
  under(heading: Text): this {
    this.parent.commandsGroup(heading[this.lang]);
    return this;
  }

  option([syntax, meaning, more = (option) => option]: Flag): Option {
    return more(new Option(syntax, meaning[this.lang]));
  }

  declare(usage: string, help: Help, flags: readonly Flag[] = [], isDefault = false): Command {
    const command = this.parent.command(usage, { isDefault }).description(help.summary[this.lang]);
    for (const flag of flags) command.addOption(this.option(flag));
    return command.addHelpText("after", examplesText(help.examples, this.lang));
  }

  /** An action on the open ledger. It takes the command's arguments and then its own flags. */
  acting<Given extends unknown[]>(act: (shell: Shell, ...given: Given) => Promise<void>, { threads = false } = {}) {
    return async (...given: Given): Promise<void> => {
      if (this.#shell) return act(this.#shell, ...given);
      const shell = await Shell.open(this.parent.optsWithGlobals<Settings>(), this.lang, threads);
      await act(shell, ...given).finally(() => shell.leave());
    };
  }

  /** Declares a command together with its action. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- It lets each action name its own arguments.
  add<Given extends unknown[]>(
    usage: string,
    help: Help,
    flags: readonly Flag[],
    act: (shell: Shell, ...given: Given) => Promise<void>,
  ): Command {
    return this.declare(usage, help, flags).action(this.acting(act));
  }
}
