import { ownEvents } from "../../domain/character/history.ts";
import { countsOf, type Wound, wounds } from "../../domain/character/track.ts";
import { boolean, shape, type TypeOf } from "../../domain/codec.ts";
import { SessionNumber } from "../../domain/commands.ts";
import { normalise } from "../../domain/ids.ts";
import { toldApart } from "../../domain/names.ts";
import { listChronicles, listSessions } from "../../projections/chronicles.ts";
import { present } from "../../projections/engine/sql.ts";
import { chronicleEntries } from "../../projections/queries/chronicle-entries.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import { auditRows, wasMendedAfter } from "../../projections/queries/mended-entries.ts";
import { tableAt } from "../../projections/queries/sheets.ts";
import { say } from "../../wording/ledger.ts";
import { type Recap, recapMarkdown } from "../../wording/recap.ts";
import { decoded, Halt } from "../failure.ts";
import { type Context, sessionOf, within } from "./scope.ts";

/** NPCs are left out unless asked for, since a recap is made to be pasted where the players read. */
export const RecapOptions = shape({}, { session: SessionNumber, npcs: boolean });
export type RecapOptions = TypeOf<typeof RecapOptions>;

const NO_LIMIT = -1;

const deedsOf = (rows: readonly AuditRow[]): Recap["deeds"][number] => {
  const taken: Wound[] = [];
  const healed: Wound[] = [];
  const spent = new Map<string, number>();
  const spellings = new Map<string, string>();
  const spend = (given: string, points: number): void => {
    const key = normalise(given).trim();
    const purpose = spellings.get(key) ?? given;
    spellings.set(key, purpose);
    spent.set(purpose, (spent.get(purpose) ?? 0) + points);
  };
  let gained = 0;
  let lost = 0;
  let willpower = 0;
  let overflowed = 0;
  for (const event of rows.flatMap(({ events }) => ownEvents(events))) {
    if (event.type === "DamageApplied") taken.push(...wounds(event.levels, event.damage, event.hit));
    if (event.type === "OverflowReferred") overflowed += event.levels;
    if (event.type === "LevelsHealed") healed.push(...event.healed);
    if (event.type === "BloodSpent") spend(event.purpose, event.points);
    if (event.type === "WakingPaid" && event.points > 0) spend("waking", event.points);
    if (event.type === "BloodGained") gained += event.points;
    if (event.type === "BloodLost") lost += event.points;
    if (event.type === "WillpowerSpent") willpower += event.points;
  }
  return {
    name: rows[0]?.name ?? "",
    taken: countsOf(taken),
    overflowed,
    healed: countsOf(healed),
    spent,
    gained,
    lost,
    willpower,
  };
};

const isRuling = ({ events }: AuditRow): boolean =>
  events.some(({ type }) => type === "OverflowRuled" || type === "ConditionSet");

const isStatus = ({ events }: AuditRow): boolean => events.some(({ type }) => type === "StatusSet");

/** The session has the heading, and turns are too many to tell. */
const TOLD = ["StartNight", "SetHouseRules"];

/** One session in Markdown, as mended; by default the latest. */
export const recap = (context: Context, chronicle: string, input: unknown = {}): Promise<string> =>
  within(context, chronicle, (db, whole) => {
    const options = decoded(RecapOptions, input);
    const scope = { ...whole, npcs: whole.npcs && options.npcs === true };
    const session =
      options.session === undefined ? listSessions(db, scope).at(-1) : sessionOf(db, scope, options.session);
    if (!session) throw new Halt("not-found", say.noSessionYet);

    const { endedSeq } = session;
    const everyone = tableAt(db, scope, endedSeq === null ? null : { seq: endedSeq }, true, true);
    const filter = { session: session.number, mended: true };
    const rows = auditRows(db, scope, filter, NO_LIMIT);
    const sheets = everyone.filter(({ retired, openCases }) => !retired || openCases.length > 0);
    const nameOf = toldApart([...sheets, ...rows]);
    const standing = rows.map((row) => ({ ...row, name: nameOf(row) }));
    const deedOf = ({ name, events }: AuditRow) => ({ name, events: ownEvents(events) });
    const byCharacter = new Map<string, AuditRow[]>();
    for (const row of standing)
      if (byCharacter.get(row.character)?.push(row) === undefined) byCharacter.set(row.character, [row]);
    return recapMarkdown(
      {
        chronicle: present(listChronicles(db).find((each) => each.chronicle === scope.chronicle)).name,
        session,
        deeds: [...byCharacter.values()].map(deedsOf),
        rulings: standing.filter(isRuling).map(deedOf),
        statuses: standing.filter(isStatus).map(deedOf),
        chronicleEntries: chronicleEntries(db, scope, filter, NO_LIMIT).filter(({ type }) => TOLD.includes(type)),
        sheets: sheets.map((sheet) => ({ ...sheet, name: nameOf(sheet) })),
        amended: endedSeq !== null && wasMendedAfter(db, scope, session.number, endedSeq),
      },
      context.lang,
    );
  });
