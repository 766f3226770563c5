import * as E from "fp-ts/lib/Either.js";
import type { Correction, Supposed } from "../domain/commands.ts";
import { PARAM, unclear, VERB } from "../wording/verbs.ts";
import { CHRONICLE } from "./chronicle.ts";
import { type Given, misused, param, place } from "./params.ts";
import { ATTACKER, CORRECTABLE, COST, HARM, LIMIT, PLAY, REASON, REGAIN, SOURCE, WHO } from "./play.ts";
import { onlyOwn, type Table } from "./table.ts";
import { type Draft, type Verb, verb } from "./verb.ts";
import { character, chosen, isNumber, number, point, text, toggle, words } from "./words.ts";

// The verbs that mend a slip.

const ENTRY = param("--entry <number>", number, PARAM.entry);

/** An entry and what it should have been: `irena#2 1 bashing`, or `irena#2 spend 1 Potence`. */
const REPLACING = {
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

/** Reads a replacement as one of `verbs`. It gives that verb's command, the entry, and the rest of what was given. */
const replacedBy = async <G extends Given<typeof REPLACING>, D extends Draft>(
  verbs: Readonly<Record<string, Verb<D>>>,
  given: G,
  table: Table,
  namesEntry = true,
) => {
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
  const [entry, typed] =
    namesEntry && marked === undefined && isNumber(first) ? [Number(first), later] : [marked, replacement];
  const [name = "", ...own] = isNumber(typed[0] ?? "") ? ["hit", ...typed] : typed;
  const [, said] = chosen(name, Object.entries(verbs), ([key, { help }]) => [key, ...(help.spanish ?? [])]) ?? [];
  if (!said) return E.left(misused(unclear.badReplacement));

  const placed = place(said.params, own, { character: [given.character], ...(regain && { regain: ["on"] }) });
  const draft = E.isLeft(placed) ? placed : await said.draft(placed.right, table);
  if (E.isLeft(draft)) return draft;
  // A correction cannot change who gave the blood.
  if (draft.right.type === "TransferBlood") return E.left(misused(unclear.badReplacement));
  const flags = Object.entries({ source, attacker, turn, spread, override, blood, harm });
  const whole = { ...draft.right, ...Object.fromEntries(flags.filter(([, value]) => value !== undefined)) };

  // `feed` corrects a transfer as a transfer, from either side.
  const old = whole.type === "GainBlood" && entry !== undefined ? await table.events(given.character, entry) : [];
  const isTransfer = old.some((event) => "givenTo" in event || "takenFrom" in event);
  return E.right({ rest, entry, whole, isTransfer });
};

type DraftOf<V> = V[keyof V] extends Verb<infer D> ? D : never;

const corrected = async <G extends Given<typeof REPLACING>>(given: G, table: Table) => {
  const found = await replacedBy<G, DraftOf<typeof CORRECTABLE>>(CORRECTABLE, given, table);
  if (E.isLeft(found)) return found.left;
  const { rest, entry, whole, isTransfer } = found.right;
  if (entry === undefined) return misused(unclear.badReplacement);
  const { character, ...bare } = whole;
  const correction: Correction = isTransfer && bare.type === "GainBlood" ? { ...bare, type: "TransferBlood" } : bare;
  return { type: "CorrectEntry", ...rest, entry, with: correction, keep: true } as const;
};

const { turn, ...ON_CHARACTERS } = PLAY;

/** Within a replacement, a profile's flags are typed without their dashes: `change generation 8`. */
const SUPPOSABLE = {
  ...ON_CHARACTERS,
  change: {
    ...CHRONICLE.change,
    params: Object.fromEntries(
      Object.entries(CHRONICLE.change.params).map(([key, each]) => [key, { ...each, bare: each.flag !== undefined }]),
    ),
  },
};

/** What a what-if and a retcon both take. */
export const SUPPOSING = {
  ...REPLACING,
  without: param("--without", toggle, PARAM.without),
  after: param("--after", toggle, PARAM.after),
  forSession: param("--for-session <number>", number, PARAM.forSession),
  until: param("--until <point>", point, PARAM.until),
};

/** Takes the parameters of a replacement out of `given`, and puts in `with`. A `change` of entry 1 is of the registration. */
export const supposed = async <G extends Given<typeof SUPPOSING>>(given: G, table: Table) => {
  const { replacement, source, attacker, turn, spread, override, blood, harm, regain, ...asked } = given;
  const asking = (entry: number | undefined, instead?: Supposed) => E.right({ ...asked, entry, with: instead });
  if (!given.without === !replacement) return E.left(misused(unclear.withOrWithout));
  if (!replacement) return asking(given.entry);
  const found = await replacedBy<G, DraftOf<typeof SUPPOSABLE>>(
    SUPPOSABLE,
    given,
    table,
    given.forSession === undefined,
  );
  if (E.isLeft(found)) return found;
  const { entry, whole, isTransfer } = found.right;
  const { character, ...bare } = whole;
  const inPlace = (): Supposed => {
    if (bare.type === "GainBlood" && isTransfer) return { ...bare, type: "TransferBlood" };
    // The verb finds a case that is open today.
    if (bare.type === "RuleOnOverflow" && !replacement.some(isNumber)) return { ...bare, case: undefined };
    return bare.type === "ChangeCharacter" && entry === 1 ? { ...bare, type: "RegisterCharacter" } : bare;
  };
  return asking(entry, given.after ? bare : inPlace());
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

  correct: verb(VERB.correct, "CorrectEntry", { ...REPLACING, reason: REASON }, corrected),

  retcon: verb(
    VERB.retcon,
    undefined,
    { ...SUPPOSING, reason: REASON, expectedAction: LATEST_OR_ENTRY.expectedAction },
    async (given, table) => {
      const found = await supposed(given, table);
      return E.isLeft(found) ? found.left : { type: "Retcon", ...found.right };
    },
  ),

  move: verb(
    VERB.move,
    undefined,
    { character: { ...WHO, arg: "<character[#entry]>" }, to: param("<to>", character), entry: ENTRY, reason: REASON },
    (given) => ({ type: "MoveHit", ...given }),
  ),
};
