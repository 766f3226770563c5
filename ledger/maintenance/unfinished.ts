import type { ChronicleRecord } from "../../domain/actions/marks.ts";
import { shape, string, type TypeOf } from "../../domain/codec.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { characterStream, chronicleStream, ownerOf } from "../../store/streams.ts";
import { unfinished } from "../../wording/notices.ts";
import type { Lang, Text } from "../../wording/text.ts";

export const Unfinished = shape({ chronicle: string, detail: string });
type Unfinished = TypeOf<typeof Unfinished>;

const MOST_LISTED = 100;

/** Most events are none of these, and are passed over at once. */
const WATCHED = new Set([
  "NightStarted",
  "NightCompleted",
  "ActionStarted",
  "ActionEnded",
  "EntryReverted",
  "EntryReinstated",
  "DamageApplied",
]);

/** For a reader of the whole log: the actions that have started and not ended, and format 1's nights and moves. */
export class UnfinishedWatch {
  /** By the chronicle's stream, or by the place of a hit that has left. */
  readonly #open = new Map<string, { readonly chronicle: string; readonly detail: Text }>();

  see(stream: string, event: CharacterEvent | ChronicleRecord): void {
    if (!WATCHED.has(event.type) || (event.type === "DamageApplied" && !event.movedFrom)) return;
    const { chronicle = "", character = "" } = ownerOf(stream) ?? {};
    const open = (key: string, detail: Text): void => void this.#open.set(key, { chronicle, detail });
    const close = (key: string): void => void this.#open.delete(key);
    const night = `${stream} night`;

    if (event.type === "NightStarted") open(night, unfinished.night(chronicle));
    // Once an action has started, the night is the action's to finish.
    if (
      event.type === "NightCompleted" ||
      (event.type === "ActionStarted" && event.steps[0]?.order.type === "PayWakingCost")
    )
      close(night);
    if (event.type === "ActionStarted") open(stream, unfinished.action(chronicle));
    if (event.type === "ActionEnded") close(stream);
    if (event.type === "EntryReverted" && event.movedTo !== undefined && !this.#open.has(chronicleStream(chronicle))) {
      open(`${stream}#${event.entry}`, unfinished.move(chronicle, `${character ?? ""}#${event.entry}`, event.movedTo));
    }
    if (event.type === "EntryReinstated") close(`${stream}#${event.entry}`);
    if (event.type === "DamageApplied" && event.movedFrom) {
      close(`${characterStream(chronicle, event.movedFrom.character)}#${event.movedFrom.entry}`);
    }
  }

  list(lang: Lang): Unfinished[] {
    return [...this.#open.values()]
      .slice(0, MOST_LISTED)
      .map(({ chronicle, detail }) => ({ chronicle, detail: detail[lang] }));
  }
}
