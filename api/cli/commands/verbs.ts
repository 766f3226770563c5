import * as E from "fp-ts/lib/Either.js";
import { VERBS } from "../../../verbs/catalogue.ts";
import { misused, param, type Read } from "../../../verbs/params.ts";
import { readEach } from "../../../verbs/table.ts";
import { commandOf, type Draft, groupOf, REMARKS, type Verb } from "../../../verbs/verb.ts";
import { words } from "../../../verbs/words.ts";
import { HELP } from "../../../wording/help.ts";
import { unclear } from "../../../wording/verbs.ts";
import { type CliCommand, type CliCommands, command, declare, given, inChronicle, openChronicle } from "../command.ts";
import { DRY_RUN, record } from "../record.ts";
import type { Done, InChronicle } from "../shell.ts";

/** The catalogue's verbs as commands. `alone` shows something in place of a verb that is typed with no word of its own. */
export const rendered = (
  verbs: Readonly<Record<string, Verb>>,
  alone: Readonly<Partial<Record<string, (shell: InChronicle) => Done>>> = {},
): CliCommands => {
  const render = (name: string, verb: Verb): CliCommand =>
    command(verb.help, { ...verb.params, ...DRY_RUN }, (call, { dryRun }, typed) =>
      openChronicle(call, async (shell) => {
        const show = alone[name];
        if (show && Object.keys(typed).every((key) => key in REMARKS || key in DRY_RUN)) return show(shell);
        return given(await commandOf(verb, typed, shell.table), (draft) => record(shell, draft, dryRun));
      }),
    );
  return Object.fromEntries(Object.entries(verbs).map(([name, verb]) => [name, render(name, verb)]));
};

const linesIn = (typed: readonly string[]): string[][] => {
  const lines: string[][] = [[]];
  for (const word of typed) {
    if (word === "+") lines.push([]);
    else lines.at(-1)?.push(word);
  }
  return lines;
};

/** Reads one line of a group as if it were typed alone. */
const draftIn = async ({ program, lang, table }: InChronicle, [name = "", ...rest]: string[]): Promise<Read<Draft>> => {
  const verb = VERBS.get(name);
  if (!verb) return E.left(misused(unclear.notForAGroup));
  const parser = program.createCommand(name).copyInheritedSettings(program);
  const read = declare(parser, verb.params, lang);
  parser.parse(rest, { from: "user" });
  const typed = read();
  return E.isLeft(typed) ? typed : commandOf(verb, typed.right, table);
};

export const together: CliCommand = {
  takesAnyFlag: true,
  ...inChronicle(
    HELP.together,
    { typed: param("<commands...>", words), ...REMARKS, ...DRY_RUN },
    async (shell, { typed, dryRun, ...remarks }) =>
      given(groupOf(await readEach(linesIn(typed), (line) => draftIn(shell, line))), (group) =>
        record(shell, { ...group, ...remarks }, dryRun),
      ),
  ),
};
