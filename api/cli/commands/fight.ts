import { misuse } from "../../../wording/cli.ts";
import { FLAG, HEADING, HELP } from "../../../wording/help.ts";
import { NIGHT_FLAG, nightMisuse } from "../../../wording/night-help.ts";
import { text } from "../../../wording/text.ts";
import type { Flags, Shell } from "../shell.ts";
import { type Flag, numeric, ON_CHARACTER, REASON, type Verbs } from "../verbs.ts";
import { blow, choice, condition, isNumber, Misuse, number, outcome, phrase } from "../words.ts";

export const SOURCE: Flag = ["-s, --source <text>", FLAG.source];
export const ATTACKER: Flag = ["-a, --attacker <name>", FLAG.attacker];
export const COST: Flag = ["--blood <points>", FLAG.cost, numeric];
export const HARM: Flag = ["--harm <levels>", NIGHT_FLAG.harm, numeric];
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
  lose: ([points = "", ...reason]: readonly string[]) => ({
    type: "LoseBlood",
    points: number(points),
    reason: phrase(reason),
  }),
  /** One point, unless a number comes first. */
  willpower: (words: readonly string[], regain = false) => {
    const [points = "", ...purpose] = isNumber(words[0] ?? "") ? words : ["1", ...words];
    return { type: regain ? "RegainWillpower" : "SpendWillpower", points: number(points), purpose: phrase(purpose) };
  },
};

const feed = async (shell: Shell, name: string, points: string, { from, ...flags }: Flags & { from?: string }) => {
  const gain = FROM_WORDS.feed([points]);
  if (from !== undefined) {
    return shell.recordOnEach(
      name,
      { ...gain, type: "TransferBlood", character: await shell.character(from) },
      flags,
      "to",
    );
  }
  if (flags.harm !== undefined) throw new Misuse(nightMisuse.needsGiver);
  return shell.recordOnEach(name, gain, flags);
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
    [SOURCE, ATTACKER, ["-t, --turn <label>", NIGHT_FLAG.hitTurn], ...ON_CHARACTER],
    (shell, name: string, levels: string, type: string, flags: Flags) =>
      shell.recordOnEach(name, FROM_WORDS.hit([levels, type]), flags),
  );

  verbs.add(
    "heal <character> [points]",
    HELP.heal,
    [...TURN, ...ON_CHARACTER],
    (shell, name: string, points: string | undefined, flags: Flags) =>
      shell.recordOnEach(name, FROM_WORDS.heal(points === undefined ? [] : [points]), flags),
  );

  verbs.add(
    "spend <character> <points> <purpose...>",
    HELP.spend,
    [...TURN, ...ON_CHARACTER],
    (shell, name: string, points: string, purpose: string[], flags: Flags) =>
      shell.recordOnEach(name, FROM_WORDS.spend([points, ...purpose]), flags),
  );

  verbs.add(
    "feed <character> <points>",
    HELP.feed,
    [["-f, --from <character>", NIGHT_FLAG.from], HARM, SOURCE, ...ON_CHARACTER],
    feed,
  );

  verbs.add(
    "recover <character> <levels> <type> [reason...]",
    HELP.recover,
    [REASON, COST, ...ON_CHARACTER],
    (shell, name: string, levels: string, type: string, reason: string[], flags: Flags) =>
      shell.recordOnEach(name, FROM_WORDS.recover([levels, type, ...reason]), flags),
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
      shell.recordOnEach(name, { type: "SetCondition", condition: condition(word) }, flags),
  );

  verbs.add(
    "ignore-pain <character> [on|off]",
    HELP.pain,
    [REASON, ...ON_CHARACTER],
    (shell, name: string, word: string | undefined, flags: Flags) =>
      shell.recordOnEach(name, { type: "IgnorePain", on: onOff(word ?? "on") === "on" }, flags),
  );
};
