import * as E from "fp-ts/lib/Either.js";
import { ChronicleInMemory, madeBy } from "../../domain/actions/in-memory.ts";
import * as c from "../../domain/codec.ts";
import { Command, type EntryRef, SessionNumber } from "../../domain/commands.ts";
import { listSessions, type Session } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { roster } from "../../projections/queries/roster.ts";
import type { Scope } from "../../projections/scope.ts";
import { debug } from "../../wording/debug.ts";
import { mustRunTheGame } from "../access/caller.ts";
import { decoded, type Refusable, refused } from "../failure.ts";
import { type Context, sessionOf, within } from "../queries/scope.ts";
import { isSame, outlineOf } from "./changes.ts";
import { Numbering, paired } from "./numbering.ts";
import { MOST_ENTRIES, rerunFrom, sheetIn } from "./rerun.ts";
import { linesOf, startOfScript } from "./script-lines.ts";
import { characterOpening, chronicleOpening, FIRST_CASE, type Line } from "./script-opening.ts";

/** Without `session`, the latest. */
export const ScriptOptions = c.shape({}, { session: SessionNumber });
export type ScriptOptions = c.TypeOf<typeof ScriptOptions>;

export const Script = c.named(
  "Script",
  c.shape({
    session: c.integer,
    /** The commands that rebuild the table as the session began. No command here names a chronicle. */
    opening: c.list(c.anyObject),
    /** The session's own, each with the fields that it changed on each sheet, as recorded. */
    steps: c.list(c.shape({ command: c.anyObject, sheets: c.list(c.anyObject) })),
    /** The table as the session ended, retired characters included, without the numbers of entries and cases. */
    sheets: c.list(c.anyObject),
    /** Whether a trial, under today's rules, had every command accepted and arrived at those sheets. */
    reproduces: c.boolean,
  }),
);
export type Script = c.TypeOf<typeof Script>;

const TRIAL = "trial";

type Outline = Script["sheets"][number];

const outlineIn = (memory: ChronicleInMemory, character: string): Outline | null => {
  const sheet = sheetIn(memory, TRIAL, character);
  return sheet && outlineOf(sheet);
};

const changedFields = (before: Outline | null, after: Outline | null): Outline =>
  Object.fromEntries(
    Object.entries(after ?? {}).filter(([field, is]) => field === "character" || !isSame(before?.[field], is)),
  );

/** Writes a script by playing it, since only that tells which numbers its entries will have. */
const play = (db: Db, scope: Scope, after: number, { number, startedSeq, endedSeq }: Session): Script => {
  const [recorded, trial] = [rerunFrom(db, scope, after), new ChronicleInMemory()];
  const everyone = roster(db, scope).map(({ id }) => id);
  const lines = [...linesOf(db, scope, after, endedSeq)];
  const numbering = new Numbering();
  const opening: Script["opening"][number][] = [];
  const steps: Script["steps"][number][] = [];
  let refusals = 0;

  /** The ids make a script that is run twice do nothing the second time. */
  const send = (line: Line, sheets?: Outline[]): EntryRef[] => {
    const id = `script-${number}-${opening.length + steps.length + 1}`;
    // What it is and whom it is for come first, for the reader.
    const fields = Object.entries<unknown>(Object.assign({ type: undefined, character: undefined }, line, { id }));
    const command = Object.fromEntries(fields.filter(([field, value]) => field !== "chronicle" && value !== undefined));
    if (sheets) steps.push({ command, sheets });
    else opening.push(command);
    const sent = { ...command, chronicle: TRIAL };
    const plan = Command.is(sent) && trial.play(sent);
    if (plan && E.isRight(plan)) return madeBy(plan.right, "");
    refusals++;
    return [];
  };

  trial.play({ type: "CreateChronicle", name: TRIAL });
  for (const character of everyone.filter((id) => recorded.stateOf(id).entry > 0)) {
    const state = recorded.stateOf(character);
    const commands = characterOpening(character, state);
    for (const command of commands) send(command);
    state.cases.forEach((open, nth) => numbering.set({ character, entry: open.case }, FIRST_CASE + nth));
    numbering.reach({ character, entry: state.entry }, commands.length);
  }
  const named = lines.flatMap(({ entries }) => entries.flatMap(({ order }) => order.forSession ?? []));
  for (const line of chronicleOpening(recorded.chronicle, new Set(named))) send(line);

  for (const { seq, command, entries } of lines) {
    const before = new Map(entries.map(({ character }) => [character, outlineIn(recorded, character)]));
    recorded.record({ action: "", own: [], entries });
    const sheets = [...before].map(([character, was]) => changedFields(was, outlineIn(recorded, character)));
    const made = command ? send(numbering.renumber(command), seq < startedSeq ? undefined : sheets) : [];
    for (const { was, now } of paired(entries, made).pairs) {
      if (!now) continue;
      numbering.set(was, now.entry);
      numbering.reach(was, now.entry);
    }
  }

  const tableIn = (memory: ChronicleInMemory) =>
    everyone.map((id) => outlineIn(memory, id)).filter((is) => is !== null);
  const sheets = tableIn(recorded);
  return { session: number, opening, steps, sheets, reproduces: refusals === 0 && isSame(tableIn(trial), sheets) };
};

/** A session as commands that play it again in any empty chronicle. */
export const script = (context: Context, chronicle: string, input: unknown = {}): Promise<Refusable<Script>> =>
  within(context, chronicle, (db, scope) => {
    mustRunTheGame(context.caller);
    const { session: number } = decoded(ScriptOptions, input);
    const session = number === undefined ? listSessions(db, scope).at(-1) : sessionOf(db, scope, number);
    if (!session) return refused("not-found", debug.noSessionYet);
    const last = session.endedSeq ?? Infinity;
    const after = startOfScript(db, scope, session.startedSeq - 1, last);
    if (after === undefined) return refused("invalid", debug.scriptTooLong(MOST_ENTRIES));
    const short = play(db, scope, after, session);
    // An opening keeps no history, and a rule may have read some. The whole chronicle leaves nothing out.
    const first = short.reproduces ? undefined : startOfScript(db, scope, scope.key, last);
    const long = first !== undefined && first < after ? play(db, scope, first, session) : short;
    return E.right(long.reproduces ? long : short);
  });
