import * as E from "fp-ts/lib/Either.js";
import * as c from "../../domain/codec.ts";
import { Name, SessionNumber } from "../../domain/commands.ts";
import { normalise } from "../../domain/ids.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { findMember } from "../../projections/queries/roster.ts";
import { entryAt, seqByTime, seqOf } from "../../projections/queries/points.ts";
import type { Scope } from "../../projections/scope.ts";
import { sqliteCode } from "../../store/busy.ts";
import { KEPT_REFUSALS } from "../../store/sqlite/refusal-log.ts";
import { debug } from "../../wording/debug.ts";
import type { Lang } from "../../wording/text.ts";
import { idsAtTable } from "../access/table.ts";
import { Code, decoded, particulars, type Refusable, refused } from "../failure.ts";
import { type Context, memberOf, sessionOf, within } from "../queries/scope.ts";
import { KeptRefusal, refusalFields } from "./keep-refusal.ts";

/** `limit` keeps the latest. */
export const RefusalFilter = c.shape(
  {},
  { session: SessionNumber, character: Name, actor: Name, code: Code, limit: c.between(1, KEPT_REFUSALS) },
);
export type RefusalFilter = c.TypeOf<typeof RefusalFilter>;

/** `number` counts the chronicle's refusals, and `seq` is of the entry that this one came after. */
export const RefusalRow = c.named(
  "RefusalRow",
  c.shape({ number: c.integer, seq: c.integer, ...refusalFields, detail: c.string }, particulars),
);
export type RefusalRow = c.TypeOf<typeof RefusalRow>;

const USUAL_LIMIT = 100;

/** By the clock, but never outside the entries that its own character and chronicle had on either side. */
const rowOf = (db: Db, scope: Scope, lang: Lang, { chronicleEntry, ...kept }: KeptRefusal & { number: number }) => {
  const member = kept.character === null ? undefined : findMember(db, scope, kept.character);
  const between = (seq: number, stream: { key: number }, entry: number): number =>
    Math.min(Math.max(seq, seqOf(db, stream, entry) ?? 0), (seqOf(db, stream, entry + 1) ?? Infinity) - 1);
  const inChronicle = between(seqByTime(db, scope, kept.recordedAt), scope, chronicleEntry);
  const seq = member && kept.entry !== null ? between(inChronicle, member, kept.entry) : inChronicle;
  const entry = kept.entry ?? ((member && entryAt(db, member, { seq })) || null);
  return { ...kept, seq, character: member?.id ?? kept.character, entry, detail: kept.detail[lang] };
};

const keptFor = async ({ core }: Context, chronicle: string) => {
  try {
    const all = (await core.refusals.all(chronicle)).flatMap(({ number, refusal }) => {
      const kept: unknown = JSON.parse(refusal);
      return KeptRefusal.is(kept) ? { number, ...kept } : [];
    });
    return E.right(all);
  } catch (error) {
    if (!(error instanceof Error) || (sqliteCode(error) === "" && !(error instanceof SyntaxError))) throw error;
    return refused("unavailable", debug.refusalsUnreadable(error.message));
  }
};

/** The latest refusals, oldest first, for those who run the game. */
export const refusals = async (
  context: Context,
  name: string,
  input: unknown = {},
): Promise<Refusable<RefusalRow[]>> => {
  const { chronicle } = await idsAtTable(context, name);
  const { session, character, actor, code, limit = USUAL_LIMIT } = decoded(RefusalFilter, input);
  const all = await keptFor(context, chronicle);
  if (E.isLeft(all)) return all;
  return within(context, name, (db, scope) => {
    if (session !== undefined) sessionOf(db, scope, session);
    const member = character === undefined ? undefined : memberOf(db, scope, character);
    const rows = all.right
      .filter((kept) => (session ?? kept.session) === kept.session && (code ?? kept.code) === kept.code)
      .filter((kept) => actor === undefined || normalise(actor) === normalise(kept.actor))
      .filter((kept) => !member || findMember(db, scope, kept.character ?? "")?.id === member.id)
      .slice(-limit)
      .map((kept) => rowOf(db, scope, context.lang, kept));
    return E.right(rows);
  });
};
