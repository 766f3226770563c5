import type { Baseline } from "./imported.ts";
import type { ImportReport } from "./report.ts";
import type { Cue } from "./script.ts";

/** What a file asks of the chronicle, before the rules have had their say. */
export interface Plan extends Pick<
  ImportReport,
  "rows" | "imported" | "already" | "unknownCharacters" | "sessions" | "changes"
> {
  readonly baseline: Baseline;
  /** For an update, which is written whole or not at all. Any other import is an action a row. */
  readonly asOneAction: boolean;
  /** The same commands each time: once to check them, and once to write. */
  readonly script: () => Iterable<Cue>;
}
