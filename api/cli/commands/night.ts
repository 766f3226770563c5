import { NIGHT_FLAG, NIGHT_HELP, nightMisuse } from "../../../wording/night-help.ts";
import { text } from "../../../wording/text.ts";
import { cli } from "../../../wording/cli.ts";
import { chronicleEntryText } from "../../../wording/entries.ts";
import type { Flags, Shell } from "../shell.ts";
import { ON_CHARACTER, ON_CHRONICLE, REASON, type Verbs } from "../verbs.ts";
import { choice, isNumber, Misuse, number } from "../words.ts";
import { FROM_WORDS } from "./fight.ts";

const move = choice(["next", "off"], { next: text("next", "siguiente"), off: text("off", "fin") });

const turn = async (shell: Shell, word: string | undefined, flags: Flags): Promise<void> => {
  if (word !== undefined && isNumber(word)) return shell.record({ type: "SetTurn", turn: number(word) }, flags);
  if (word !== undefined && move(word) === "off") return shell.record({ type: "SetTurn", turn: null }, flags);
  const { turn } = await shell.ledger.chronicle(await shell.chronicle());
  if (word !== undefined) return shell.record({ type: "SetTurn", turn: (turn ?? 0) + 1 }, flags);
  return shell.show({ turn }, () => (turn === null ? cli.noTurn : chronicleEntryText([{ type: "TurnSet", turn }])));
};

/** A last word `off` or `on` is no part of the label. */
const status = (shell: Shell, name: string, words: string[], flags: Flags): Promise<void> => {
  const last = words.at(-1)?.toLowerCase() ?? "";
  const on = !["off", "no"].includes(last);
  const label = on && last !== "on" ? words : words.slice(0, -1);
  if (label.length === 0) throw new Misuse(nightMisuse.needsStatus);
  return shell.recordOnEach(name, { type: "SetStatus", status: label.join(" "), on }, flags);
};

export const nightCommands = (verbs: Verbs): void => {
  verbs.add(
    "lose <character> <points> <reason...>",
    NIGHT_HELP.lose,
    ON_CHARACTER,
    (shell, name: string, points: string, reason: string[], flags: Flags) =>
      shell.recordOnEach(name, FROM_WORDS.lose([points, ...reason]), flags),
  );
  verbs
    .add("status <character> <status...>", NIGHT_HELP.status, [REASON, ...ON_CHARACTER], status)
    .usage("[options] <character> <status> [off]");
  verbs.add(
    "willpower <character> [points] [purpose...]",
    NIGHT_HELP.willpower,
    [["--regain", NIGHT_FLAG.regain], ...ON_CHARACTER],
    (shell, name: string, points: string | undefined, purpose: string[], { regain, ...flags }: Flags) => {
      const words = points === undefined ? [] : [points, ...purpose];
      return shell.recordOnEach(name, FROM_WORDS.willpower(words, regain === true), flags);
    },
  );
  verbs.add("turn [number|next|off]", NIGHT_HELP.turn, ON_CHRONICLE, turn);
};
