import * as E from "fp-ts/lib/Either.js";
import type { Correction } from "../domain/commands.ts";
import { PARAM, unclear, VERB } from "../wording/verbs.ts";
import { type Given, misused, param, place } from "./params.ts";
import { ATTACKER, CORRECTABLE, COST, HARM, LIMIT, REASON, REGAIN, SOURCE, WHO } from "./play.ts";
import { onlyOwn, type Table } from "./table.ts";
import { verb } from "./verb.ts";
import { character, chosen, isNumber, number, text, toggle, words } from "./words.ts";

// The verbs that mend a slip.

const ENTRY = param("--entry <number>", number, PARAM.entry);

/** An entry and what it should have been: `irena#2 1 bashing`, or `irena#2 spend 1 Potence`. */
export const REPLACING = {
  character: { ...WHO, arg: "<character#entry>" },
  replacement: param("[replacement...]", words),
  entry: ENTRY,
  source: SOURCE,
  attacker: ATTACKER,
  ...LIMIT,
  blood: COST,
  harm: { ...HARM, bare: false },
  regain: REGAIN,
};

/** Takes the parameters of `REPLACING` out of `given`, and puts in `entry` and `with`. */
export const replaced = async <G extends Given<typeof REPLACING>>(given: G, table: Table) => {
  const {
    replacement = [],
    entry: marked,
    source,
    attacker,
    turn,
    spread,
    override,
    blood,
    harm,
    regain,
    ...rest
  } = given;
  // `irena 2 1 bashing` is `irena#2 1 bashing`.
  const [first = "", ...later] = replacement;
  const [entry, typed] = marked === undefined && isNumber(first) ? [Number(first), later] : [marked, replacement];
  const [name = "", ...own] = isNumber(typed[0] ?? "") ? ["hit", ...typed] : typed;
  const [, said] = chosen(name, Object.entries(CORRECTABLE), ([key, { help }]) => [key, ...(help.spanish ?? [])]) ?? [];
  if (entry === undefined || !said) return E.left(misused(unclear.badReplacement));

  const placed = place(said.params, own, { character: [given.character], ...(regain && { regain: ["on"] }) });
  const draft = E.isLeft(placed) ? placed : await said.draft(placed.right, table);
  if (E.isLeft(draft)) return draft;
  // A correction cannot change who gave the blood.
  if (draft.right.type === "TransferBlood") return E.left(misused(unclear.badReplacement));
  const { character, ...bare } = draft.right;
  const flags = Object.entries({ source, attacker, turn, spread, override, blood, harm });
  const whole = { ...bare, ...Object.fromEntries(flags.filter(([, value]) => value !== undefined)) };

  // `feed` corrects a transfer as a transfer, from either side.
  const old = whole.type === "GainBlood" ? await table.events(character, entry) : [];
  const isTransfer = whole.type === "GainBlood" && old.some((event) => "givenTo" in event || "takenFrom" in event);
  const correction: Correction = isTransfer ? { ...whole, type: "TransferBlood" } : whole;
  return E.right({ ...rest, entry, with: correction });
};

const LATEST_OR_ENTRY = {
  character: param("[character]", character, PARAM.character),
  entry: param("[entry]", number, PARAM.entry),
  reason: REASON,
  expectedAction: param("--expect-action <action>", text, PARAM.expectAction),
};

export const MENDING = {
  // Alone, it means the chronicle's latest action, or for a player their own.
  undo: verb(
    VERB.undo,
    "RevertEntry",
    { ...LATEST_OR_ENTRY, mine: param("--mine", toggle, PARAM.mine) },
    ({ character: named, mine, ...given }, table) => {
      if (named === undefined && given.entry === undefined)
        return { type: "UndoLatest", ...given, ...((mine ?? table.own.length > 0) && { mine: true }) };
      const character = named ?? onlyOwn(table);
      return character === undefined ? misused(unclear.whose) : { type: "RevertEntry", character, ...given };
    },
  ),

  redo: verb(VERB.redo, "ReinstateEntry", LATEST_OR_ENTRY, ({ character, ...given }) => {
    if (character !== undefined) return { type: "ReinstateEntry", character, ...given };
    return given.entry === undefined ? { type: "RedoLatest", ...given } : misused(unclear.whose);
  }),

  correct: verb(VERB.correct, "CorrectEntry", { ...REPLACING, reason: REASON }, async (given, table) => {
    const found = await replaced(given, table);
    return E.isLeft(found) ? found.left : { type: "CorrectEntry", ...found.right, keep: true };
  }),

  move: verb(
    VERB.move,
    undefined,
    { character: { ...WHO, arg: "<character[#entry]>" }, to: param("<to>", character), entry: ENTRY, reason: REASON },
    (given) => ({ type: "MoveHit", ...given }),
  ),
};
