import { Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { applyEntry, type Character } from "../../domain/character/state.ts";
import { named, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { sightOf } from "../sight/sight.ts";
import { characterAfter } from "../states.ts";
import { auditFields, mendedFields, remarkFields } from "./entries.ts";
import type { Filter } from "./filter.ts";
import { historyEntries } from "./mended-entries.ts";
import { sheetOfSum } from "./sheets.ts";

/** An audit row with whole sheets on either side. One that stands in for another entry names who made that. */
export const ReplayStep = named(
  "ReplayStep",
  shape(
    { ...auditFields, before: nullable(Sheet), after: Sheet },
    { originalActor: string, ...mendedFields, ...remarkFields },
  ),
);
export type ReplayStep = TypeOf<typeof ReplayStep>;

const original = statement<[number, number], { originalActor: string }>(`
  SELECT o.actor AS originalActor FROM placements p CROSS JOIN journal o ON o.seq = p.root
  WHERE p.seq = ? AND p.root <> p.seq AND o.stream = coalesce(nullif(?, 0), o.stream)`);

/** Each step is made only when it is asked for, since its sheets may be large. */
export function* replaySteps(db: Db, scope: Scope, filter: Filter, limit: number): Generator<ReplayStep> {
  const reached = new Map<number, Character>();
  const { sheet: seen } = sightOf(db, scope);
  for (const { row: own, stream, sums } of historyEntries(db, scope, filter, limit)) {
    const isMend = (own.reverts ?? own.reinstates ?? own.link) !== null;
    // Without a link, a hit that came from another character is not known to have.
    const row = isMend ? { ...own, ...original(db).get(own.seq, scope.npcs || own.link ? 0 : stream) } : own;
    if (sums) {
      yield {
        ...row,
        before: sums.before && seen(sheetOfSum(row, sums.before)),
        after: seen(sheetOfSum(row, sums.after)),
      };
      continue;
    }
    const before = characterAfter(db, stream, row.entry - 1, reached.get(stream));
    // A status that is withheld from the row is still part of the state.
    const isWhole = scope.npcs || !row.events.some((event) => "status" in event);
    const after = isWhole ? applyEntry(before, row.events) : characterAfter(db, stream, row.entry);
    reached.set(stream, after);
    yield { ...row, before: before.entry === 0 ? null : seen(sheetOf(row, before)), after: seen(sheetOf(row, after)) };
  }
}
