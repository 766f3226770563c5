import { misuse } from "../../../wording/cli.ts";
import { FLAG, HEADING, HELP } from "../../../wording/help.ts";
import { text } from "../../../wording/text.ts";
import type { Flags, Shell } from "../shell.ts";
import { type Flag, numeric, ON_CHARACTER, REASON, type Verbs } from "../verbs.ts";
import { blow, choice, condition, Misuse, number, outcome, phrase } from "../words.ts";

export const SOURCE: Flag = ["-s, --source <text>", FLAG.source];
export const ATTACKER: Flag = ["-a, --attacker <name>", FLAG.attacker];
export const COST: Flag = ["--blood <points>", FLAG.cost, numeric];
export const TURN: readonly Flag[] = [
  ["-t, --turn <label>", FLAG.turn],
  ["--spread", FLAG.spread],
  ["--override <why>", FLAG.override],
];

/** The commands that a correction may also put in an entry's place, from the words after the character. */
export const FROM_WORDS = {
  hit: ([first = "", second = ""]: readonly string[]) => ({ type: "ApplyDamage", ...blow(first, second) }),
  heal: ([points = "1"]: readonly string[]) => ({ type: "SpendBloodToHeal", points: number(points) }),
  spend: ([points = "", ...purpose]: readonly string[]) => ({
    type: "SpendBlood",
    points: number(points),
    purpose: phrase(purpose),
  }),
  feed: ([points = ""]: readonly string[]) => ({ type: "GainBlood", points: number(points) }),
  recover: ([first = "", second = "", ...reason]: readonly string[]) => ({
    type: "GrantRecovery",
    ...blow(first, second),
    ...(reason.length > 0 && { reason: phrase(reason) }),
  }),
};

const onOff = choice(["on", "off"], { on: text("on", "si"), off: text("off", "no") });

/** The only open case. With none, the ledger's refusal of any number says so. */
const onlyCase = async (shell: Shell, name: string): Promise<number> => {
  const { openCases } = await shell.ledger.sheet(await shell.chronicle(), await shell.character(name));
  if (openCases.length > 1) throw new Misuse(misuse.whichCase(openCases.map((open) => open.case)));
  return openCases[0]?.case ?? 1;
};

export const fightCommands = (verbs: Verbs): void => {
  verbs.under(HEADING.table);

  verbs.add(
    "hit <character> <levels> <type>",
    HELP.hit,
    [SOURCE, ATTACKER, ...ON_CHARACTER],
    (shell, name: string, levels: string, type: string, flags: Flags) =>
      shell.recordOn(name, FROM_WORDS.hit([levels, type]), flags),
  );

  verbs.add(
    "heal <character> [points]",
    HELP.heal,
    [...TURN, ...ON_CHARACTER],
    (shell, name: string, points: string | undefined, flags: Flags) =>
      shell.recordOn(name, FROM_WORDS.heal(points === undefined ? [] : [points]), flags),
  );

  verbs.add(
    "spend <character> <points> <purpose...>",
    HELP.spend,
    [...TURN, ...ON_CHARACTER],
    (shell, name: string, points: string, purpose: string[], flags: Flags) =>
      shell.recordOn(name, FROM_WORDS.spend([points, ...purpose]), flags),
  );

  verbs.add(
    "feed <character> <points>",
    HELP.feed,
    [SOURCE, ...ON_CHARACTER],
    (shell, name: string, points: string, flags: Flags) => shell.recordOn(name, FROM_WORDS.feed([points]), flags),
  );

  verbs.add(
    "recover <character> <levels> <type> [reason...]",
    HELP.recover,
    [REASON, COST, ...ON_CHARACTER],
    (shell, name: string, levels: string, type: string, reason: string[], flags: Flags) =>
      shell.recordOn(name, FROM_WORDS.recover([levels, type, ...reason]), flags),
  );

  verbs
    .add(
      "rule <character> <case> [outcome]",
      HELP.rule,
      [REASON, ...ON_CHARACTER],
      async (shell, name: string, first: string, second: string | undefined, flags: Flags) => {
        const ruling = { type: "RuleOnOverflow", outcome: outcome(second ?? first) };
        await shell.recordOn(
          name,
          { ...ruling, case: second === undefined ? await onlyCase(shell, name) : number(first) },
          flags,
        );
      },
    )
    .usage("[options] <character> [case] <outcome>");

  verbs.add(
    "condition <character> <condition>",
    HELP.condition,
    [REASON, ...ON_CHARACTER],
    (shell, name: string, word: string, flags: Flags) =>
      shell.recordOn(name, { type: "SetCondition", condition: condition(word) }, flags),
  );

  verbs.add(
    "ignore-pain <character> [on|off]",
    HELP.pain,
    [REASON, ...ON_CHARACTER],
    (shell, name: string, word: string | undefined, flags: Flags) =>
      shell.recordOn(name, { type: "IgnorePain", on: onOff(word ?? "on") === "on" }, flags),
  );
};
