import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { Command } from "../../domain/commands.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { Me, Reader } from "../client/ledger.ts";
import type { Outbox } from "../outbox/outbox.ts";
import type { Snapshot } from "./live.ts";
import type { Query } from "./route.ts";
import type { Turn } from "./turn.ts";

/** What every view of a chronicle has: its live state, and what this reader may do with it. */
export interface OpenChronicle extends Snapshot {
  readonly me: Me;
  readonly chronicle: string;
  readonly reader: Reader;
  readonly outbox: Outbox;
  readonly turn: Turn;
  /** What to call the character who has an id: with that id, where another has the same name. */
  readonly nameOf: (character: string) => string;
  /** These two only choose which controls to show. The server decides what is allowed. */
  readonly runsTheGame: boolean;
  readonly plays: (sheet: Sheet) => boolean;
  readonly open: (dialog: VNode) => void;
  readonly close: () => void;
  readonly href: (view: string, query?: Query) => string;
}

export const ChronicleContext = createContext<OpenChronicle | null>(null);

export const useChronicle = (): OpenChronicle => {
  const context = useContext(ChronicleContext);
  if (!context) throw new Error("This view belongs inside a chronicle.");
  return context;
};

/** A character's sheet as it is now, for a dialog that was opened on an earlier one. */
export const useLiveSheet = (sheet: Sheet): Sheet =>
  useChronicle().sheets.find(({ character }) => character === sheet.character) ?? sheet;

/** The character that a command is for, if any. */
export const useAddressee = (command: Command | null | undefined): Sheet | undefined =>
  useChronicle().sheets.find(({ character }) => command && "character" in command && character === command.character);

export const addressOf = ({ chronicle, character }: Pick<Sheet, "chronicle" | "character">) => ({
  chronicle,
  character,
});
