import { type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { applyEntry, UNREGISTERED } from "../../domain/character/state.ts";
import * as c from "../../domain/codec.ts";
import { type Place, SessionNumber } from "../../domain/commands.ts";
import { listSessions, type Session } from "../../projections/chronicles.ts";
import type { RecordedAction, RecordedEntry } from "../../projections/queries/recorded.ts";
import { canonical } from "../../store/hash.ts";
import { IN_MEMORY } from "../../store/data-folder.ts";
import { debug } from "../../wording/debug.ts";
import { mustRunTheGame, OWNER } from "../access/caller.ts";
import { execute } from "../commands/execute.ts";
import { openCore } from "../core.ts";
import { decoded, Halt } from "../failure.ts";
import { table } from "../queries/queries.ts";
import { type Context, sessionOf, within } from "../queries/scope.ts";
import { outlineOf } from "./changes.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";
import { linesOf } from "./lines.ts";
import { Numbering, paired } from "./numbering.ts";
import { characterOpening, chronicleOpening, FIRST_CASE, type Line } from "./opening.ts";
import { MOST_ENTRIES } from "./what-if.ts";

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

const sessionsNamedIn = ({ entries }: RecordedAction): number[] =>
  entries.flatMap(({ order }) => order.forSession ?? []);

const changedFields = (before: Sheet | undefined, after: Sheet): Record<string, unknown> => {
  const was = new Map<string, unknown>(Object.entries(before ? outlineOf(before) : {}));
  const isNew = ([field, value]: [string, unknown]) => canonical([was.get(field)]) !== canonical([value]);
  return { character: after.character, ...Object.fromEntries(Object.entries(outlineOf(after)).filter(isNew)) };
};

const TRIAL = "trial";

/** Writes a script by playing it, since only a ledger can say which numbers its entries will have. */
const play = async (trial: Context, excerpt: Excerpt, { number, startedSeq, endedSeq }: Session): Promise<Script> => {
  const numbering = new Numbering();
  const cast = new Map(excerpt.cast);
  const opening: Script["opening"][number][] = [];
  const steps: Script["steps"][number][] = [];
  let refused = 0;

  /** The ids make a script that is run twice do nothing the second time. */
  const send = async (line: Line, sheets?: Record<string, unknown>[]): Promise<readonly Place[]> => {
    const id = `script-${number}-${opening.length + steps.length + 1}`;
    // What it is and whom it is for come first, for the reader.
    const fields = Object.entries<unknown>(Object.assign({ type: undefined, character: undefined }, line, { id }));
    const command = Object.fromEntries(fields.filter(([field, value]) => field !== "chronicle" && value !== undefined));
    if (sheets) steps.push({ command, sheets });
    else opening.push(command);
    const answer = await execute(trial, { ...command, chronicle: TRIAL }, false);
    refused += Number(!answer.ok);
    return answer.ok ? (answer.entries ?? (answer.sheet ? [answer.sheet] : [])) : [];
  };
  const sheetNow = (character: string): Sheet | undefined => {
    const state = cast.get(character);
    return state && sheetOf({ chronicle: TRIAL, character }, state);
  };
  /** Follows the record, and gives what that changed. */
  const follow = (entries: readonly RecordedEntry[]): Record<string, unknown>[] => {
    const before = new Map(entries.map(({ character }) => [character, sheetNow(character)]));
    for (const { character, events } of entries)
      cast.set(character, applyEntry(cast.get(character) ?? UNREGISTERED, events));
    return [...before].flatMap(([character, was]) => {
      const now = sheetNow(character);
      return now ? [changedFields(was, now)] : [];
    });
  };

  await execute(trial, { type: "CreateChronicle", name: TRIAL }, false);
  for (const [character, state] of cast) {
    const commands = characterOpening(character, state);
    for (const command of commands) await send(command);
    state.cases.forEach((open, nth) => numbering.set({ character, entry: open.case }, FIRST_CASE + nth));
    numbering.reach({ character, entry: state.entry }, commands.length);
  }
  for (const line of chronicleOpening(excerpt.chronicle, new Set(excerpt.actions.flatMap(sessionsNamedIn))))
    await send(line);

  for (const { seq, line, entries } of linesOf(excerpt.actions, endedSeq)) {
    const changed = follow(entries);
    const made = line ? await send(numbering.renumber(line), seq < startedSeq ? undefined : changed) : [];
    for (const { was, now } of paired(entries, made).pairs) {
      if (!now) continue;
      numbering.set(was, now.entry);
      numbering.reach(was, now.entry);
    }
  }

  const sheets = [...cast].map(([character, state]) => outlineOf(sheetOf({ chronicle: TRIAL, character }, state)));
  const reached = (await table(trial, TRIAL, { retired: true })).map(outlineOf);
  return {
    session: number,
    opening,
    steps,
    sheets,
    reproduces: refused === 0 && canonical(reached) === canonical(sheets),
  };
};

const scriptOf = async ({ lang }: Context, excerpt: Excerpt, session: Session): Promise<Script> => {
  const core = await openCore({ data: IN_MEMORY });
  return play({ core, caller: OWNER, lang }, excerpt, session).finally(core.close);
};

/** A session as commands that play it again in any empty chronicle. */
export const script = async (context: Context, chronicle: string, input: unknown = {}): Promise<Script> => {
  const { session, excerpt } = await within(context, chronicle, (db, scope) => {
    mustRunTheGame(context.caller);
    const { session: number } = decoded(ScriptOptions, input);
    const session = number === undefined ? listSessions(db, scope).at(-1) : sessionOf(db, scope, number);
    if (!session) throw new Halt("not-found", debug.noSessionYet);
    return { session, excerpt: excerptOf(db, scope, session.startedSeq - 1, session.endedSeq ?? Infinity) };
  });
  if (!excerpt) throw new Halt("invalid", debug.scriptTooLong(MOST_ENTRIES));
  const short = await scriptOf(context, excerpt, session);
  if (short.reproduces) return short;
  // An opening keeps no history, and a rule may have read some. The whole chronicle leaves nothing out.
  const whole = await within(context, chronicle, (db, scope) =>
    excerptOf(db, scope, scope.key, session.endedSeq ?? Infinity),
  );
  const long = whole && whole.after < excerpt.after ? await scriptOf(context, whole, session) : short;
  return long.reproduces ? long : short;
};
