import { importing } from "../../wording/import.ts";
import type { Findings } from "./findings.ts";
import { type Destination, digest, type EarlierLog, type MarkedRow } from "./command-ids.ts";
import { type Overlap, overlapOf } from "./overlap.ts";
import type { ImportOptions } from "./report.ts";
import { UNNAMED } from "./source.ts";

interface Recognised {
  /** The rows to record. */
  readonly fresh: readonly MarkedRow[];
  readonly destination: Destination;
}

const closest = (overlaps: readonly Overlap[]): Overlap | undefined =>
  overlaps.toSorted((a, b) => b.shared - a.shared || a.missing - b.missing)[0];

/** A whole earlier log too short to be sure of, found past the file's start, may be joined on or be new rows. */
const asJoined = (overlap: Overlap): Overlap =>
  overlap.continues && !overlap.alike ? { ...overlap, continues: false, alike: true } : overlap;

/** Tells a file's new rows from those imported before. Where that takes a guess, it is a problem, and gives undefined. */
export const recognise = (
  rows: readonly MarkedRow[],
  logs: readonly EarlierLog[],
  { name, changed }: ImportOptions & { readonly name: string },
  findings: Findings,
): Recognised | undefined => {
  const file = digest(name, 6);
  const hasName = ({ files }: EarlierLog): boolean => files.has(file) && name !== UNNAMED;
  let candidates = changed === "separate" ? logs.filter(({ files }) => files.has(file)) : logs;
  let [fresh, overlaps]: [readonly MarkedRow[], Overlap[]] = [rows, []];
  let extended: Overlap | undefined;

  // One log after another, because a file may be several earlier ones joined.
  while (fresh.length > 0) {
    overlaps = candidates
      .map((log) => overlapOf(fresh, log, !extended && hasName(log)))
      .filter(({ shared, alike }) => shared > 0 || alike)
      .map((overlap) => (extended ? asJoined(overlap) : overlap));
    const next =
      closest(overlaps.filter(({ continues }) => continues)) ??
      (changed === "merge" ? closest(overlaps.filter(({ alike }) => alike)) : undefined);
    if (!next) break;
    if (!next.continues && next.missing > 0) findings.warn(null, importing.stillRecorded(next.missing));
    if (!next.alike && next.fresh.length > 0) {
      findings.warn(null, importing.takenAsGrown(next.shared));
      findings.need("changed");
    }
    candidates = overlaps.map(({ earlier }) => earlier).filter((log) => log !== next.earlier);
    [extended, fresh, overlaps] = [next, next.fresh, []];
  }

  if (changed !== "separate") {
    const doubt = closest(overlaps.filter(({ alike }) => alike));
    if (doubt) {
      findings.problem(doubt.fresh[0]?.line ?? null, importing.changed(doubt.shared, doubt.missing));
      findings.need("changed");
      return undefined;
    }
    const chance = closest(overlaps);
    if (chance && !extended) findings.warn(null, importing.equalByChance(chance.shared));
    else if (fresh.length > 0 && !extended && logs.some(hasName)) findings.warn(null, importing.sameName);
  }

  const log = extended?.earlier.log ?? digest([logs.length, rows[0]?.print], 8);
  return { fresh, destination: { log, length: extended?.earlier.marks.length ?? 0, file } };
};
