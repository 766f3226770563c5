import { idOf } from "../../domain/ids.ts";
import { Halt, LedgerError } from "../../ledger/door.ts";
import { cli } from "../../wording/cli.ts";
import type { Shell } from "./shell.ts";
import { listed } from "./words.ts";

// From `irena,rafael` or `thug*` to the characters meant.

/** cmd passes single quotes on as part of the word. */
const unquoted = (word: string): string => word.replace(/^'(.*)'$/, "$1");

/** Everyone at the table whose id or name starts so. */
export const matching = async (shell: Shell, pattern: string) =>
  (await shell.ledger.table(await shell.chronicle())).filter(({ character, name }) =>
    [character, idOf(name)].some((id) => id.startsWith(idOf(pattern))),
  );

export const isPattern = (word: string): boolean => unquoted(word).endsWith("*");

/** A name may have a comma in it. */
const isOneName = async (shell: Shell, word: string): Promise<boolean> => {
  if (word.includes("*")) return false;
  if (!word.includes(",")) return true;
  return shell.character(word).then(
    () => true,
    (error: unknown) => {
      if (error instanceof LedgerError && error.code === "not-found") return false;
      throw error;
    },
  );
};

/** The ids that a list or a pattern means, each once. A pattern passes over the dead. Null for one plain name. */
export const severalIn = async (shell: Shell, word: string): Promise<string[] | null> => {
  if (await isOneName(shell, word)) return null;
  const ids = new Set<string>();
  for (const name of listed(unquoted(word))) {
    const meant = isPattern(name)
      ? (await matching(shell, name)).flatMap(({ character, condition }) => (condition === "dead" ? [] : character))
      : [await shell.character(name)];
    if (meant.length === 0) throw new Halt("not-found", cli.nobodyMatches);
    for (const id of meant) ids.add(id);
  }
  return [...ids];
};
