import type { Condition } from "../../domain/character/profile.ts";
import type { CommandOf } from "../../domain/commands.ts";
import type { Text } from "../../wording/text.ts";
import type { Findings } from "./findings.ts";
import type { ImportOptions } from "./report.ts";
import type { Rows } from "./rows.ts";

// What a file reader hands to the ledger, which knows no file format.

/** What an upload is called when its sender gave no name. Two files of this name need have nothing to do with each other. */
export const UNNAMED = "upload";

export interface Log {
  /** Those that ask for something. */
  readonly rows: Rows;
  /** Each spelling of a character in them. */
  readonly names: ReadonlySet<string>;
  /** Where the log says whether one of those is an NPC: the last line that says so, or 0 if all say no. */
  readonly npcs: ReadonlyMap<string, number>;
  /** With the skipped and the bad. */
  readonly count: number;
}

type Registration = CommandOf<"RegisterCharacter">;
type BloodFigure = "bloodMax" | "bloodPerTurn" | "bloodReserve";

/** One character as a roster's row or a Foundry actor has it. Whatever is undefined, the file does not say. */
export interface SheetInFile {
  readonly line: number | null;
  readonly id?: string;
  readonly profile: Pick<Registration, "name" | "kind" | "generation" | "npc" | "boxes" | "willpower" | BloodFigure>;
  readonly blood?: number;
  readonly track: NonNullable<Registration["track"]>;
  /** The points left. */
  readonly willpower?: number;
  readonly condition?: Condition;
  /** All that are on. */
  readonly statuses?: readonly string[];
  /** For a file that knows only some statuses: whether each of those is on. */
  readonly switches?: ReadonlyMap<string, boolean>;
  readonly ignoringPain?: boolean;
  readonly retired?: boolean;
  /** What it is known by, where that is not all of the above. */
  readonly identity?: object;
}

/** `actors` leaves out those that the findings say cannot be used, and `count` does not. */
export type Content =
  | { readonly kind: "log"; readonly log: Log }
  | { readonly kind: "actor" | "roster"; readonly actors: readonly SheetInFile[]; readonly count: number };

export interface Source {
  /** The file's name, unless the options give another. */
  readonly name: string;
  /** Where the file lies, so that a worker thread can open it for itself. */
  readonly path?: string;
  /** Notes bad rows in `findings`, and throws `Unreadable` if nothing can be read. */
  readonly read: (options: ImportOptions, findings: Findings, onRead: (rows: number) => void) => Promise<Content>;
}

/** The file cannot be read at all. Whoever knows its name adds that. */
export class Unreadable extends Error {
  readonly detail: Text;

  constructor(detail: Text) {
    super(detail.en);
    this.detail = detail;
  }
}
