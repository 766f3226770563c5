import { Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { applyEntry, type Character } from "../../domain/character/state.ts";
import { named, nullable, shape, type TypeOf } from "../../domain/codec.ts";
import type { Db } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { characterAfter } from "../states.ts";
import { auditFields, mendedFields } from "./entries.ts";
import type { Filter } from "./filter.ts";
import { historyEntries } from "./mended-entries.ts";
import { sheetOfSum } from "./sheets.ts";

/** An audit row with whole sheets on either side. */
export const ReplayStep = named(
  "ReplayStep",
  shape({ ...auditFields, before: nullable(Sheet), after: Sheet }, mendedFields),
);
export type ReplayStep = TypeOf<typeof ReplayStep>;

/** Each step is made only when it is asked for, since its sheets may be large. */
export function* replaySteps(db: Db, scope: Scope, filter: Filter, limit: number): Generator<ReplayStep> {
  const reached = new Map<number, Character>();
  for (const { row, stream, sums } of historyEntries(db, scope, filter, limit)) {
    if (sums) {
      yield { ...row, before: sums.before && sheetOfSum(row, sums.before), after: sheetOfSum(row, sums.after) };
      continue;
    }
    const before = characterAfter(db, stream, row.entry - 1, reached.get(stream));
    const after = applyEntry(before, row.events);
    reached.set(stream, after);
    yield { ...row, before: before.entry === 0 ? null : sheetOf(row, before), after: sheetOf(row, after) };
  }
}
