import { LIMITS } from "../domain/limits.ts";
import { OUTCOME } from "../wording/terms.ts";
import { CONDITION_WORD, PARAM, STEP_WORD, unclear, VERB } from "../wording/verbs.ts";
import { misused, param } from "./params.ts";
import { verb } from "./verb.ts";
import { character, choice, damage, number, text, toggle } from "./words.ts";

// The verbs of play.

const amount = { ...number, range: [1, LIMITS.amount] } as const;

export const WHO = param("<character>", character, PARAM.character);
export const REASON = param("--reason <text>", text, PARAM.reason);
export const SOURCE = param("-s, --source <text>", text, PARAM.source);
export const ATTACKER = param("-a, --attacker <name>", text, PARAM.attacker);
export const HARM = param("--harm <levels>", number, PARAM.harm, { bare: true });
export const COST = param("--blood <points>", number, PARAM.cost);
export const REGAIN = param("--regain", toggle, PARAM.regain);
export const LIMIT = {
  turn: param("-t, --turn <label>", text, PARAM.turn),
  spread: param("--spread", toggle, PARAM.spread),
  override: param("--override <why>", text, PARAM.override),
};

const EACH = { ...WHO, several: true };
const LEVELS = param("<levels>", amount, PARAM.levels);
const DAMAGE = param("<type>", damage, PARAM.damage);
const POINTS = param("<points>", amount, PARAM.points);
const ONE_OR_MORE = param("[points]", amount, PARAM.points);
const THEN_SOURCE = { ...SOURCE, arg: "[source...]" };
const THEN_REASON = param("<reason...>", text, PARAM.reason, { flag: REASON.flag });
const ON = param("[on|off]", toggle, PARAM.on);

/** Those that a correction may also put in an entry's place. */
export const CORRECTABLE = {
  hit: verb(
    VERB.hit,
    "ApplyDamage",
    {
      character: EACH,
      levels: LEVELS,
      damage: { ...DAMAGE, beforeText: true },
      source: THEN_SOURCE,
      attacker: ATTACKER,
      turn: { ...LIMIT.turn, about: PARAM.hitTurn },
    },
    (given) => ({ type: "ApplyDamage", ...given }),
  ),

  heal: verb(VERB.heal, "SpendBloodToHeal", { character: EACH, points: ONE_OR_MORE, ...LIMIT }, (given) => ({
    type: "SpendBloodToHeal",
    ...given,
    points: given.points ?? 1,
  })),

  spend: verb(
    VERB.spend,
    "SpendBlood",
    { character: EACH, points: ONE_OR_MORE, purpose: param("<purpose...>", text, PARAM.purpose), ...LIMIT },
    (given) => ({ type: "SpendBlood", ...given, points: given.points ?? 1 }),
  ),

  feed: verb(
    VERB.feed,
    "GainBlood",
    {
      character: EACH,
      points: POINTS,
      source: THEN_SOURCE,
      from: param("-f, --from <character>", character, PARAM.from, { bare: true }),
      harm: HARM,
    },
    ({ from, ...given }) => {
      if (from !== undefined) return { type: "TransferBlood", ...given, character: from, to: given.character };
      return given.harm === undefined ? { type: "GainBlood", ...given } : misused(unclear.needsGiver);
    },
  ),

  recover: verb(
    VERB.recover,
    "GrantRecovery",
    { character: EACH, levels: LEVELS, damage: DAMAGE, reason: THEN_REASON, blood: COST },
    (given) => ({ type: "GrantRecovery", ...given }),
  ),

  lose: verb(VERB.lose, "LoseBlood", { character: EACH, points: POINTS, reason: THEN_REASON }, (given) => ({
    type: "LoseBlood",
    ...given,
  })),

  willpower: verb(
    VERB.willpower,
    "SpendWillpower",
    { character: EACH, points: ONE_OR_MORE, purpose: param("[purpose...]", text, PARAM.purpose), regain: REGAIN },
    ({ regain, points = 1, ...given }) => ({ type: regain ? "RegainWillpower" : "SpendWillpower", points, ...given }),
  ),
};

export const PLAY = {
  ...CORRECTABLE,

  rule: verb(
    VERB.rule,
    "RuleOnOverflow",
    { character: WHO, case: param("[case]", number), outcome: param("<outcome>", choice(OUTCOME)), reason: REASON },
    async (given, table) => {
      const open = (await table.sheet(given.character))?.openCases.map((each) => each.case) ?? [];
      if (given.case === undefined && open.length > 1) return misused(unclear.whichCase(open));
      // With no open case, the ledger's refusal of any number says so.
      return { type: "RuleOnOverflow", ...given, case: given.case ?? open[0] ?? 1 };
    },
  ),

  condition: verb(
    VERB.condition,
    "SetCondition",
    { character: EACH, condition: param("<condition>", choice(CONDITION_WORD), PARAM.condition), reason: REASON },
    (given) => ({ type: "SetCondition", ...given }),
  ),

  "ignore-pain": verb(VERB.pain, "IgnorePain", { character: EACH, on: ON, reason: REASON }, (given) => ({
    type: "IgnorePain",
    ...given,
    on: given.on ?? true,
  })),

  status: verb(
    VERB.status,
    "SetStatus",
    {
      character: EACH,
      status: param("<status...>", text, PARAM.status),
      on: ON,
      turns: param("--turns <number>", amount, PARAM.turns, { bare: true }),
      reason: REASON,
    },
    (given) => ({ type: "SetStatus", ...given, on: given.on ?? true }),
  ),

  turn: verb(
    VERB.turn,
    "SetTurn",
    {
      number: param("[number]", number, PARAM.turnNumber),
      step: param("[next|off]", choice(STEP_WORD)),
      clear: param("--clear", toggle, PARAM.clear),
      title: param("--title <text>", text, PARAM.fightTitle, { bare: true }),
      sameFight: param("--same-fight", toggle, PARAM.sameFight),
      expectedTurn: param("--expect <turn>", number, PARAM.expectTurn),
    },
    async ({ number, step, clear, ...given }, table) => {
      if (clear || step === "off") return { type: "SetTurn", ...given, turn: null };
      if (number !== undefined) return { type: "SetTurn", ...given, turn: number };
      const now = await table.turn();
      // A surprise round may be turn 0, and the fight goes on from it.
      const next = { turn: (now ?? 0) + 1, ...(now === 0 && { sameFight: true }) };
      return { type: "SetTurn", ...given, ...next, expectedTurn: given.expectedTurn ?? now };
    },
  ),
};
