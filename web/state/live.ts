import { batch, signal } from "@preact/signals";
import type { Opponent } from "../../domain/character/rough.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { Accepted } from "../../ledger/commands/answer.ts";
import type { ChronicleSummary, Session } from "../../projections/chronicles.ts";
import type { FeedMessage } from "../../projections/queries/feed.ts";
import { isRepeat } from "../client/commands.ts";
import { follow } from "../client/feed.ts";
import type { Reader } from "../client/ledger.ts";
import { type Problem, problemOf } from "../client/request.ts";
import { chronicleChanged } from "./query.ts";

const REDRAW_MS = 40;

export interface Snapshot {
  readonly summary: ChronicleSummary;
  readonly sessions: readonly Session[];
  /** The retired included. */
  readonly sheets: readonly Sheet[];
  /** Those in rough sight. A reader who sees NPCs has none. */
  readonly opponents: readonly Opponent[];
}

interface LiveState {
  readonly snapshot?: Snapshot;
  readonly problem?: Problem;
  readonly online: boolean;
  readonly heard?: FeedMessage;
}

const withSheet = (sheets: readonly Sheet[], sheet: Sheet): readonly Sheet[] =>
  sheets.some(({ character }) => character === sheet.character)
    ? sheets.map((held) => (held.character === sheet.character && held.entry < sheet.entry ? sheet : held))
    : [...sheets, sheet];

/** One chronicle, kept level with the server by its feed and by the answers to this page's commands. */
export const liveChronicle = (reader: Reader, seesNpcs: boolean) => {
  let held: LiveState = { online: false };
  const state = signal(held);
  let resting = false;
  let reads = 0;
  let newestRead = 0;

  // An import sends thousands of messages at once, and drawing each would freeze the page.
  const publish = (): void => {
    const shown = state.peek();
    resting = shown !== held;
    if (!resting) return;
    batch(() => {
      if (shown.snapshot !== held.snapshot) chronicleChanged();
      state.value = held;
    });
    setTimeout(publish, REDRAW_MS);
  };
  const set = (part: Partial<LiveState>): void => {
    held = { ...held, ...part };
    if (!resting) publish();
  };

  /** Answers overtake each other on a poor link, so neither an earlier read nor an older sheet replaces a later one. */
  const read = async (): Promise<void> => {
    const nth = ++reads;
    const before = new Set(held.snapshot?.sheets);
    const [summary, sessions, sheets, opponents] = await Promise.all([
      reader.summary(),
      reader.sessions(),
      reader.table({ retired: true }),
      seesNpcs ? [] : reader.opponents(),
    ]);
    if (nth < newestRead) return;
    newestRead = nth;
    const since = held.snapshot?.sheets.filter((sheet) => !before.has(sheet)) ?? [];
    set({ snapshot: { summary, sessions, opponents, sheets: since.reduce(withSheet, sheets) } });
  };
  const tryToRead = (): void => void read().catch((error: unknown) => set({ problem: problemOf(error) }));

  const takeSheets = (sheets: readonly Sheet[], summary?: ChronicleSummary): void => {
    const { snapshot } = held;
    if (!snapshot) return;
    set({
      snapshot: {
        ...snapshot,
        summary: summary ?? snapshot.summary,
        sheets: sheets.reduce(withSheet, snapshot.sheets),
      },
    });
  };

  /** Shows what an accepted command left, without waiting for the feed. A repeated answer tells of the past. */
  const take = (answer: Accepted): void => {
    takeSheets(answer.sheets ?? (answer.sheet ? [answer.sheet] : []), isRepeat(answer) ? undefined : answer.chronicle);
    if (answer.chronicle) tryToRead();
  };

  /** `onHeard` is called when the feed opens, and with the command id of each entry that it brings. */
  const start = (onHeard: (id?: string) => void): (() => void) =>
    follow(`${reader.root}/feed`, {
      opened: async () => {
        onHeard();
        await read();
        set({ online: true });
      },
      message: async (heard) => {
        if (heard.type === "entry") {
          onHeard(heard.step.id);
          takeSheets([heard.step.after]);
        } else await read();
        set({ heard });
      },
      // The feed may be refused while queries still answer, and a table that lags is better than none.
      lost: () => {
        set({ online: false });
        tryToRead();
      },
    });

  const cutOffIn = (): number | null => (held.online ? null : (held.snapshot?.summary.turn ?? null));

  return { state, start, take, cutOffIn };
};
