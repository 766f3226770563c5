import type { CommandOf } from "../../domain/commands.ts";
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
  /** With the skipped and the bad. */
  readonly count: number;
}

export interface Actor {
  readonly sheet: Pick<
    CommandOf<"RegisterCharacter">,
    "name" | "kind" | "generation" | "blood" | "bloodMax" | "boxes" | "track"
  >;
  readonly ignoringPain: boolean;
}

/** `actor` is undefined where the findings say why it cannot be used. */
export type Content =
  { readonly kind: "log"; readonly log: Log } | { readonly kind: "actor"; readonly actor: Actor | undefined };

export interface Source {
  /** The file's name, unless the options give another. */
  readonly name: string;
  /** Where the file lies, so that a worker thread can open it for itself. */
  readonly path?: string;
  /** Notes bad rows in `findings`, and throws `Unreadable` if nothing can be read. */
  readonly read: (options: ImportOptions, findings: Findings, onRead: (rows: number) => void) => Promise<Content>;
}
