import { DEBUG_FLAG, DEBUG_HELP, DEBUG_MISUSE, DEBUGGING } from "../../../wording/debug-help.ts";
import { debug } from "../../../wording/debug.ts";
import { FLAG } from "../../../wording/help.ts";
import { drawDiff, drawRefusals, drawWhatIf } from "../draw/debug.ts";
import type { Flags, Shell } from "../shell.ts";
import { numeric, type Verbs } from "../verbs.ts";
import { entryOf, Misuse } from "../words.ts";
import { SESSION } from "./history.ts";
import { REPLACEMENT_FLAGS, replacementIn } from "./mending.ts";

const diff = async (
  shell: Shell,
  from: string,
  to: string | undefined,
  flags: { character?: string },
): Promise<void> => {
  const diffs = await shell.ledger.diff(await shell.chronicle(), {
    ...flags,
    from: await shell.point(from),
    to: await shell.point(to),
    character: await shell.characterIfNamed(flags.character),
  });
  await shell.show(diffs, () => (diffs.length === 0 ? debug.nothingBetween : drawDiff(diffs, shell.lang)));
};

const whatIf = async (
  shell: Shell,
  target: string,
  words: string[],
  flags: Flags & { until?: string },
): Promise<void> => {
  const { name, entry } = entryOf(target);
  const { without, until } = flags;
  if (entry === undefined || (without === true) === words.length > 0) throw new Misuse(DEBUG_MISUSE.whatIf);
  const found = await shell.ledger.whatIf(await shell.chronicle(), {
    character: await shell.character(name),
    entry,
    ...(without ? { without } : { with: (await replacementIn(shell, { name, entry }, words, flags)).replacement }),
    until: await shell.point(until),
  });
  await shell.show(found, () => drawWhatIf(found, shell.lang));
};

const refusals = async (shell: Shell, name: string | undefined, flags: Flags): Promise<void> => {
  const rows = await shell.ledger.refusals(await shell.chronicle(), {
    ...flags,
    character: await shell.characterIfNamed(name),
  });
  await shell.show(rows, () => (rows.length === 0 ? debug.noRefusals : drawRefusals(rows, shell.lang)));
};

export const debugCommands = (verbs: Verbs): void => {
  verbs.under(DEBUGGING);
  verbs.add(
    "diff <point> [point]",
    DEBUG_HELP.diff,
    [
      ["--character <name>", DEBUG_FLAG.character],
      ["--limit <entries>", DEBUG_FLAG.entries, numeric],
    ],
    diff,
  );
  verbs.add(
    "whatif <character#entry> [replacement...]",
    DEBUG_HELP.whatIf,
    [["--without", DEBUG_FLAG.without], ["--until <point>", DEBUG_FLAG.until], ...REPLACEMENT_FLAGS],
    whatIf,
  );
  verbs.add(
    "refusals [character]",
    DEBUG_HELP.refusals,
    [
      SESSION,
      ["--actor <name>", FLAG.actor],
      ["--code <code>", DEBUG_FLAG.code],
      ["--limit <rows>", DEBUG_FLAG.latest, numeric],
    ],
    refusals,
  );
};
