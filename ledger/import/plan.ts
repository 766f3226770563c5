import type { CommandOf, StepCommandOf, Replacement } from "../../domain/commands.ts";
import type { Baseline } from "./baseline.ts";
import type { ImportReport } from "./report.ts";

type SheetChange = "RegisterCharacter" | "ChangeCharacter" | "IgnorePain" | "SetStatus" | "SetCondition";

/** One entry on one character, which needs no earlier one. `character` is an id. */
export type SheetOrder = StepCommandOf<Exclude<Replacement["type"], "TransferBlood"> | SheetChange>;
export type SheetCommand = SheetOrder & { readonly chronicle: string; readonly id?: string };

/** A command, and the line of the file that asks for it. */
export interface ImportStep {
  readonly line: number | null;
  readonly command: SheetCommand | CommandOf<"StartSession" | "EndSession">;
}

/** What a file asks of the chronicle, before the rules have had their say. */
export interface ImportPlan extends Pick<
  ImportReport,
  "rows" | "imported" | "already" | "unknownCharacters" | "sessions" | "changes"
> {
  readonly baseline: Baseline;
  /** For an update, which is written whole or not at all. Any other import is an action a row. */
  readonly asOneAction: boolean;
  /** The same each time: once to check them, and once to write. */
  readonly steps: () => Iterable<ImportStep>;
}
