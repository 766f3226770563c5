import type { Sheet } from "../../domain/character/sheet.ts";
import type { ChronicleSummary, Session } from "../../projections/chronicles.ts";
import type { FeedMessage } from "../../projections/queries/feed.ts";
import { acknowledge } from "../client/commands.ts";
import { follow } from "../client/feed.ts";
import type { Reader } from "../client/ledger.ts";
import { type Problem, problemOf } from "../client/request.ts";
import { cell } from "./cell.ts";

const REDRAW_MS = 40;

export interface Snapshot {
  readonly summary: ChronicleSummary;
  readonly sessions: readonly Session[];
  /** The retired included. */
  readonly sheets: readonly Sheet[];
}

interface LiveState {
  readonly snapshot?: Snapshot;
  readonly problem?: Problem;
  readonly online: boolean;
  /** Rises whenever the chronicle may have changed, for the views that read more than the snapshot. */
  readonly version: number;
  readonly heard?: FeedMessage;
}

const withSheet = (sheets: readonly Sheet[], sheet: Sheet): readonly Sheet[] =>
  sheets.some(({ character }) => character === sheet.character)
    ? sheets.map((held) => (held.character === sheet.character && held.entry < sheet.entry ? sheet : held))
    : [...sheets, sheet];

/** One chronicle, kept level with the server by its feed and by the answers to this page's commands. */
export const liveChronicle = (reader: Reader) => {
  let held: LiveState = { online: false, version: 0 };
  const state = cell(held);
  let resting = false;

  // An import sends thousands of messages at once, and drawing each would freeze the page.
  const publish = (): void => {
    resting = state.get() !== held;
    if (!resting) return;
    state.set(held);
    setTimeout(publish, REDRAW_MS);
  };
  const set = (part: Partial<LiveState>): void => {
    held = { ...held, ...part };
    if (!resting) publish();
  };
  const advance = (part: Partial<LiveState>): void => set({ ...part, version: held.version + 1 });

  const read = async (): Promise<Snapshot> => {
    const [summary, sessions, sheets] = await Promise.all([
      reader.summary(),
      reader.sessions(),
      reader.table({ retired: true }),
    ]);
    return { summary, sessions, sheets };
  };

  const take = (sheets: readonly Sheet[], summary?: ChronicleSummary): void => {
    const { snapshot } = held;
    if (!snapshot) return;
    advance({
      snapshot: {
        ...snapshot,
        summary: summary ?? snapshot.summary,
        sheets: sheets.reduce(withSheet, snapshot.sheets),
      },
    });
  };

  const start = (): (() => void) =>
    follow(`${reader.root}/feed`, {
      opened: async () => advance({ snapshot: await read(), online: true }),
      message: async (heard) => {
        if (heard.type === "entry") {
          acknowledge(heard.step.id);
          take([heard.step.after]);
        } else advance({ snapshot: await read() });
        set({ heard });
      },
      // The feed may be refused while queries still answer, and a table that lags is better than none.
      lost: () => {
        set({ online: false });
        read().then(
          (snapshot) => held.online || advance({ snapshot }),
          (error: unknown) => set({ problem: problemOf(error) }),
        );
      },
    });

  return { state, start, take };
};
