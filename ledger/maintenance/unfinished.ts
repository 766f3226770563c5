import type { ChronicleRecord } from "../../domain/actions/marks.ts";
import { shape, string, type TypeOf } from "../../domain/codec.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { characterStream, chronicleStream, ownerOf } from "../../store/streams.ts";
import { unfinished } from "../../wording/notices.ts";
import type { Lang, Text } from "../../wording/text.ts";

export const Unfinished = shape({ chronicle: string, detail: string });
type Unfinished = TypeOf<typeof Unfinished>;

const MOST_LISTED = 100;

/** For a reader of the whole log: the actions that have started and not ended, and format 1's nights and moves. */
export class UnfinishedWatch {
  /** By the chronicle's stream, or by the place of a hit that has left. */
  readonly #open = new Map<string, { readonly chronicle: string; readonly detail: Text }>();

  see(stream: string, event: CharacterEvent | ChronicleRecord): void {
    const open = (key: string, detail: (chronicle: string, character: string) => Text): void => {
      const { chronicle = "", character } = ownerOf(stream) ?? {};
      this.#open.set(key, { chronicle, detail: detail(chronicle, character ?? "") });
    };
    const moved = (character: string, entry: number): string =>
      `${characterStream(ownerOf(stream)?.chronicle ?? "", character)}#${entry}`;
    switch (event.type) {
      case "NightStarted":
        return open(`${stream} night`, unfinished.night);
      case "NightCompleted":
        return void this.#open.delete(`${stream} night`);
      case "ActionStarted":
        // From here on a night is the action's to finish.
        if (event.steps[0]?.order.type === "PayWakingCost") this.#open.delete(`${stream} night`);
        return open(stream, unfinished.action);
      case "ActionEnded":
        return void this.#open.delete(stream);
      case "EntryReverted": {
        const { entry, movedTo } = event;
        if (movedTo === undefined || this.#open.has(chronicleStream(ownerOf(stream)?.chronicle ?? ""))) return;
        return open(`${stream}#${entry}`, (chronicle, from) => unfinished.move(chronicle, `${from}#${entry}`, movedTo));
      }
      case "EntryReinstated":
        return void this.#open.delete(`${stream}#${event.entry}`);
      case "DamageApplied":
        return void (event.movedFrom && this.#open.delete(moved(event.movedFrom.character, event.movedFrom.entry)));
      default:
    }
  }

  list(lang: Lang): Unfinished[] {
    return [...this.#open.values()]
      .slice(0, MOST_LISTED)
      .map(({ chronicle, detail }) => ({ chronicle, detail: detail[lang] }));
  }
}
