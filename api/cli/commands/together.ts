import { NIGHT_HELP, nightMisuse } from "../../../wording/night-help.ts";
import type { Flags, Shell } from "../shell.ts";
import { ON_CHRONICLE, type Verbs } from "../verbs.ts";
import { Misuse } from "../words.ts";

const AND = "+";

const linesIn = (words: readonly string[]): string[][] => {
  const lines: string[][] = [[]];
  for (const word of words) {
    if (word === AND) lines.push([]);
    else lines.at(-1)?.push(word);
  }
  return lines;
};

/** `declare` gives the verbs that may be joined. Each line is read as if typed alone, and what it would send is kept. */
export const togetherCommand = (declare: (verbs: Verbs) => void) => (verbs: Verbs) => {
  const together = async (shell: Shell, words: string[], flags: Flags): Promise<void> => {
    const commands: Flags[] = [];
    for (const line of linesIn(words)) {
      const inner = verbs.within(shell.gathering(commands));
      declare(inner);
      if (!inner.parent.commands.some((verb) => verb.name() === line[0])) throw new Misuse(nightMisuse.notForAGroup);
      await inner.parent.parseAsync(line, { from: "user" });
    }
    await shell.record({ type: "RecordTogether", commands }, flags);
  };
  verbs.add("together <commands...>", NIGHT_HELP.together, ON_CHRONICLE, together).allowUnknownOption();
};
