import * as E from "fp-ts/lib/Either.js";
import * as c from "../../domain/codec.ts";
import { type Place, SessionNumber } from "../../domain/commands.ts";
import { listSessions, type Session } from "../../projections/chronicles.ts";
import { canonical } from "../../store/hash.ts";
import { debug } from "../../wording/debug.ts";
import { mustRunTheGame, OWNER } from "../access/caller.ts";
import { execute } from "../commands/execute.ts";
import { coreOn, portsIn } from "../core.ts";
import { decoded, type Refusable, refused } from "../failure.ts";
import { table } from "../queries/queries.ts";
import { type Context, sessionOf, within } from "../queries/scope.ts";
import { outlineOf } from "./changes.ts";
import { Numbering, paired } from "./numbering.ts";
import { MOST_ENTRIES } from "./rerun.ts";
import { type Excerpt, excerptOf } from "./script-excerpt.ts";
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

/** Writes a script by playing it, since only a ledger can say which numbers its entries will have. */
const play = async (trial: Context, excerpt: Excerpt, { number, startedSeq }: Session): Promise<Script> => {
  const numbering = new Numbering();
  const opening: Script["opening"][number][] = [];
  const steps: Script["steps"][number][] = [];
  let refusals = 0;

  /** The ids make a script that is run twice do nothing the second time. */
  const send = async (line: Line, sheets?: Script["sheets"]): Promise<readonly Place[]> => {
    const id = `script-${number}-${opening.length + steps.length + 1}`;
    // What it is and whom it is for come first, for the reader.
    const fields = Object.entries<unknown>(Object.assign({ type: undefined, character: undefined }, line, { id }));
    const command = Object.fromEntries(fields.filter(([field, value]) => field !== "chronicle" && value !== undefined));
    if (sheets) steps.push({ command, sheets });
    else opening.push(command);
    const answer = await execute(trial, { ...command, chronicle: TRIAL }, false);
    refusals += Number(!answer.ok);
    return answer.ok ? (answer.entries ?? (answer.sheet ? [answer.sheet] : [])) : [];
  };

  await execute(trial, { type: "CreateChronicle", name: TRIAL }, false);
  for (const { character, state } of excerpt.characters) {
    const commands = characterOpening(character, state);
    for (const command of commands) await send(command);
    state.cases.forEach((open, nth) => numbering.set({ character, entry: open.case }, FIRST_CASE + nth));
    numbering.reach({ character, entry: state.entry }, commands.length);
  }
  const named = excerpt.lines.flatMap(({ entries }) => entries.flatMap(({ order }) => order.forSession ?? []));
  for (const line of chronicleOpening(excerpt.chronicle, new Set(named))) await send(line);

  for (const { seq, command, entries, sheets } of excerpt.lines) {
    const made = command ? await send(numbering.renumber(command), seq < startedSeq ? undefined : sheets) : [];
    for (const { was, now } of paired(entries, made).pairs) {
      if (!now) continue;
      numbering.set(was, now.entry);
      numbering.reach(was, now.entry);
    }
  }

  const { sheets } = excerpt;
  const reached = (await table(trial, TRIAL, { retired: true })).map(outlineOf);
  const reproduces = refusals === 0 && canonical(reached) === canonical(sheets);
  return { session: number, opening, steps, sheets, reproduces };
};

const scriptOf = async ({ lang, core: { folder } }: Context, excerpt: Excerpt, session: Session): Promise<Script> => {
  const core = coreOn(await portsIn(folder.scratch()));
  return play({ core, caller: OWNER, lang }, excerpt, session).finally(core.close);
};

/** A session as commands that play it again in any empty chronicle. */
export const script = async (context: Context, chronicle: string, input: unknown = {}): Promise<Refusable<Script>> => {
  const session = await within(context, chronicle, (db, scope) => {
    mustRunTheGame(context.caller);
    const { session: number } = decoded(ScriptOptions, input);
    return number === undefined ? listSessions(db, scope).at(-1) : sessionOf(db, scope, number);
  });
  if (!session) return refused("not-found", debug.noSessionYet);
  const excerptAfter = (seq?: number) =>
    within(context, chronicle, (db, scope) => excerptOf(db, scope, seq ?? scope.key, session));
  const excerpt = await excerptAfter(session.startedSeq - 1);
  if (!excerpt) return refused("invalid", debug.scriptTooLong(MOST_ENTRIES));
  const short = await scriptOf(context, excerpt, session);
  // An opening keeps no history, and a rule may have read some. The whole chronicle leaves nothing out.
  const whole = short.reproduces ? undefined : await excerptAfter();
  const long = whole && whole.after < excerpt.after ? await scriptOf(context, whole, session) : short;
  return E.right(long.reproduces ? long : short);
};
