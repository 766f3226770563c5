import { closest, distance } from "fastest-levenshtein";
import { isoTime } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { meantBy } from "../../domain/names.ts";
import { mustBeUnbroken } from "../../projections/broken.ts";
import { chronicleKey, findSession, listChronicles, type Session } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { pointAfter } from "../../projections/queries/mended-entries.ts";
import { findMember, type Member, roster } from "../../projections/queries/roster.ts";
import { type Point, seqOf, seqOfPoint } from "../../projections/queries/points.ts";
import { endOfFight, endOfNight } from "../../projections/queries/story.ts";
import type { Scope } from "../../projections/scope.ts";
import { scopeFor, sees } from "../../projections/sight/characters.ts";
import { say } from "../../wording/ledger.ts";
import { explain } from "../../wording/rules.ts";
import { story } from "../../wording/story.ts";
import type { Lang } from "../../wording/text.ts";
import { type Caller, mayEnter } from "../access/caller.ts";
import { type Core, mustNotBeRestoring } from "../core.ts";
import { Halt } from "../failure.ts";
import type { Admit } from "../offload.ts";
import { toUtc } from "../time.ts";

// From the names that a caller gives to the rows that they may see.

export interface Context {
  readonly core: Core;
  readonly caller: Caller;
  readonly lang: Lang;
  readonly admit?: Admit;
}

/** The known id that a mistyped or unfinished name most likely meant. */
const guess = (name: string, known: readonly string[]): string | undefined => {
  const id = idOf(name);
  if (id === "" || known.length === 0) return undefined;
  const near = closest(id, known);
  return (
    known.find((other) => other.startsWith(id)) ?? (distance(id, near) <= Math.max(2, id.length / 3) ? near : undefined)
  );
};

/** Plain JavaScript may pass anything for a name. */
const asName = (name: unknown): string => (Name.is(name) ? name : "");

export const scopeOf = (db: Db, caller: Caller, name: string): Scope => {
  const chronicle = idOf(asName(name));
  if (!mayEnter(caller, chronicle)) throw new Halt("forbidden", say.forbidden);
  mustNotBeRestoring(db, chronicle);
  mustBeUnbroken(db, chronicle);
  const key = chronicleKey(db, chronicle);
  const player = caller.role === "player" ? caller.name : undefined;
  if (key !== undefined) return scopeFor(db, { chronicle, key }, { ...caller, player });
  const known = listChronicles(db).map((summary) => summary.chronicle);
  throw new Halt("not-found", say.noChronicle(name, guess(chronicle, known)));
};

/** Runs a query on one chronicle, with every acknowledged write in view. */
export const within = <A>(
  { core, caller }: Context,
  chronicle: string,
  query: (db: Db, scope: Scope) => A,
): Promise<A> => core.views.read((db) => query(db, scopeOf(db, caller, chronicle)));

export const unknownCharacter = (db: Db, scope: Scope, name: string): Halt =>
  new Halt(
    "not-found",
    say.noCharacter(
      name,
      guess(
        asName(name),
        roster(db, scope).map(({ id }) => id),
      ),
    ),
  );

export const memberOf = (db: Db, scope: Scope, name: string): Member => {
  const member = findMember(db, scope, asName(name));
  if (sees(scope, member ?? { id: "", npc: true }))
    mustBeUnbroken(db, scope.chronicle, member?.id ?? idOf(asName(name)));
  if (!member) throw unknownCharacter(db, scope, name);
  return member;
};

/** One character or several: as a list, or with commas between them where that is nobody's name. */
export const membersOf = (
  db: Db,
  scope: Scope,
  given: string | readonly string[] | undefined,
): { member?: Member; members?: Member[] } => {
  const names = [given ?? []].flat().flatMap((name) => (findMember(db, scope, name) ? name : name.split(",")));
  const members = names.map((name) => memberOf(db, scope, name));
  if (given === undefined) return {};
  return members.length === 1 ? { member: members[0] } : { members };
};

/** By whole name, or by the start of one, or of a word in one. Those at the table come before the retired. */
export const memberByPrefix = (db: Db, scope: Scope, name: string): Member => {
  const typed = asName(name);
  const exact = findMember(db, scope, typed);
  if (exact) return exact;
  const everyone = roster(db, scope).map((member) => ({ ...member, character: member.id }));
  for (const retired of [0, 1]) {
    const group = everyone.filter((member) => member.retired === retired);
    const found = meantBy(typed, group);
    const ids = found.map(({ id }) => id);
    if (ids.length > 1) throw new Halt("not-found", say.ambiguous(name, ids));
    if (found[0]) return found[0];
  }
  throw unknownCharacter(db, scope, name);
};

export const sessionOf = (db: Db, scope: Scope, session: number): Session => {
  const found = findSession(db, scope, session);
  if (!found) throw new Halt("not-found", explain({ code: "not-found", reason: "unknownSession", session }));
  return found;
};

/** `irena#5`, `session:3`, `night:12`, `fight:3`, `fight:3.2`, `seq:120` or a time. The end of what still goes on is now. */
export const pointOf = (db: Db, scope: Scope, at: string | undefined): Point => {
  if (at === undefined) return null;
  const [, name, entry] = /^(.+)#(\d{1,15})$/.exec(at) ?? [];
  if (name !== undefined) {
    const member = memberOf(db, scope, name);
    const seq = seqOf(db, member, Number(entry));
    if (seq !== undefined) return { seq };
    throw new Halt(
      "not-found",
      explain({ code: "not-found", reason: "unknownEntry", entry: Number(entry), latest: member.entry }),
    );
  }
  const [, kind, number] = /^(session|sesi[oó]n|step|seq):(\d{1,15})$/.exec(at) ?? [];
  if (kind === "step") return pointAfter(db, scope, Number(number));
  if (kind === "seq") return { seq: Number(number) };
  if (kind !== undefined) {
    const { endedSeq } = sessionOf(db, scope, Number(number));
    return endedSeq === null ? null : { seq: endedSeq };
  }
  const [, night, fight, turn] =
    /^(?:(?:night|noche):(\d{1,15})|(?:fight|combate):(\d{1,15})(?:\.(\d{1,15}))?)$/.exec(at) ?? [];
  if (night ?? fight) {
    const end = night
      ? endOfNight(db, scope, Number(night))
      : endOfFight(db, scope, Number(fight), turn ? Number(turn) : undefined);
    if (end === undefined) throw new Halt("not-found", story.notPlayed(at));
    return end;
  }
  const detail = say.badPoint(at);
  if (!isoTime.is(at)) throw new Halt("invalid", detail);
  return { time: toUtc(at, "end") };
};

export const lastSeqOf = (db: Db, scope: Scope, at: string | undefined): number =>
  seqOfPoint(db, scope, pointOf(db, scope, at));
