import { ownEvents } from "../../domain/character/history.ts";
import { countsOf } from "../../domain/character/track.ts";
import { boolean, shape, type TypeOf } from "../../domain/codec.ts";
import { SessionNumber } from "../../domain/commands.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { type Named, toldApart } from "../../domain/names.ts";
import { listChronicles, listSessions } from "../../projections/chronicles.ts";
import { headingOf } from "../../projections/effects.ts";
import { present } from "../../projections/engine/sql.ts";
import { chronicleEntries } from "../../projections/queries/chronicle-entries.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import { auditRows, wasMendedAfter } from "../../projections/queries/mended-entries.ts";
import { roster } from "../../projections/queries/roster.ts";
import { findMember } from "../../projections/queries/roster.ts";
import { tableAt } from "../../projections/queries/sheets.ts";
import { listFights } from "../../projections/queries/story.ts";
import { scopeFor } from "../../projections/sight/characters.ts";
import { say } from "../../wording/ledger.ts";
import { type Recap, recapMarkdown } from "../../wording/recap.ts";
import { decoded, Halt } from "../failure.ts";
import { fightAccounts } from "./recap-fights.ts";
import { type Context, sessionOf, within } from "./scope.ts";

/** NPCs are left out unless asked for, since a recap is made to be pasted where the players read. */
export const RecapOptions = shape({}, { session: SessionNumber, npcs: boolean });
export type RecapOptions = TypeOf<typeof RecapOptions>;

const NO_LIMIT = -1;

const deedsOf = (rows: readonly AuditRow[]): Recap["deeds"][number] => {
  const all = rows.map(({ events }) => effectsOf(events));
  const levels = (kind: string) => countsOf(all.flatMap((each) => each.levels.filter((level) => level.kind === kind)));
  const total = (figure: "overflowed" | "gained" | "lost" | "willpowerSpent"): number =>
    all.reduce((sum, each) => sum + each[figure], 0);
  // A purpose is shown as it was first spelt.
  const purposes = new Map<string | null, [string, number]>();
  for (const { purpose, spent } of all) {
    const [spelling = purpose, points = 0] = purposes.get(headingOf(purpose)) ?? [];
    if (spelling !== null && spent > 0) purposes.set(headingOf(purpose), [spelling, points + spent]);
  }
  return {
    name: rows[0]?.name ?? "",
    taken: levels("applied"),
    overflowed: total("overflowed"),
    healed: levels("healed"),
    spent: new Map(purposes.values()),
    gained: total("gained"),
    lost: total("lost"),
    willpower: total("willpowerSpent"),
  };
};

const isRuling = ({ events }: AuditRow): boolean => {
  const { outcome, sets } = effectsOf(events);
  return outcome !== null || sets === "condition";
};

const isStatus = ({ events }: AuditRow): boolean => effectsOf(events).sets === "status";

/** The session has the heading, and turns are too many to tell. */
const TOLD = ["StartNight", "SetHouseRules"];

/** One session in Markdown, as mended; by default the latest. */
export const recap = (context: Context, chronicle: string, input: unknown = {}): Promise<string> =>
  within(context, chronicle, (db, whole) => {
    const options = decoded(RecapOptions, input);
    const scope = whole.npcs && !options.npcs ? scopeFor(db, whole, { npcs: false }) : whole;
    const session =
      options.session === undefined ? listSessions(db, scope).at(-1) : sessionOf(db, scope, options.session);
    if (!session) throw new Halt("not-found", say.noSessionYet);

    const { endedSeq } = session;
    const everyone = tableAt(db, scope, endedSeq === null ? null : { seq: endedSeq }, true, true);
    const filter = { session: session.number, mended: true };
    const rows = auditRows(db, scope, filter, NO_LIMIT);
    const sheets = everyone.filter(({ retired, openCases }) => !retired || openCases.length > 0);
    // A row has today's name, and a past sheet that of its time.
    const names = new Map(roster(db, scope).map(({ id, name }) => [id, name]));
    const today = ({ character, name }: Named): Named => ({ character, name: names.get(character) ?? name });
    const apart = toldApart([...sheets, ...rows].map(today));
    const nameOf = (named: Named): string => apart(today(named));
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
        fights: fightAccounts(
          listFights(db, scope).filter((fight) => fight.session === session.number),
          standing,
          (alias) => findMember(db, scope, alias),
        ),
        rulings: standing.filter(isRuling).map(deedOf),
        statuses: standing.filter(isStatus).map(deedOf),
        chronicleEntries: chronicleEntries(db, scope, filter, NO_LIMIT).filter(({ type }) => TOLD.includes(type)),
        sheets: sheets.map((sheet) => ({ ...sheet, name: nameOf(sheet) })),
        amended: endedSeq !== null && wasMendedAfter(db, scope, session.number, endedSeq),
      },
      context.lang,
    );
  });
