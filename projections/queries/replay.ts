import { Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { applyEntry, type Character } from "../../domain/character/state.ts";
import { named, nullable, shape, type TypeOf } from "../../domain/codec.ts";
import type { Db } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { sightOf } from "../sight/sight.ts";
import { characterAfter } from "../states.ts";
import { auditFields, mendedFields, remarkFields } from "./entries.ts";
import type { Filter } from "./filter.ts";
import { historyEntries } from "./mended-entries.ts";
import { sheetOfSum } from "./sheets.ts";

/** An audit row with whole sheets on either side. */
export const ReplayStep = named(
  "ReplayStep",
  shape({ ...auditFields, before: nullable(Sheet), after: Sheet }, { ...mendedFields, ...remarkFields }),
);
export type ReplayStep = TypeOf<typeof ReplayStep>;

/** Each step is made only when it is asked for, since its sheets may be large. */
export function* replaySteps(db: Db, scope: Scope, filter: Filter, limit: number): Generator<ReplayStep> {
  const reached = new Map<number, Character>();
  const { sheet: seen } = sightOf(db, scope);
  for (const { row, stream, sums } of historyEntries(db, scope, filter, limit)) {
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
