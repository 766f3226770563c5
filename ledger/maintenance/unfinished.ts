import { actionAt } from "../../domain/actions/marks.ts";
import { shape, string, type TypeOf } from "../../domain/codec.ts";
import { findEvent } from "../../domain/events.ts";
import { type Action, assemble, type LoggedEntry } from "../../domain/history/actions.ts";
import { unfinished } from "../../wording/notices.ts";
import type { Lang, Text } from "../../wording/text.ts";

export const Unfinished = shape({ chronicle: string, detail: string });
type Unfinished = TypeOf<typeof Unfinished>;

const MOST_LISTED = 100;

/** What to say of an action that waits, from the entry that began it. */
const detailOf = (chronicle: string, { state }: Action, { character, events }: LoggedEntry): Text => {
  const left = findEvent(events, "EntryReverted");
  if (left) return unfinished.move(chronicle, actionAt(character, left.entry), left.movedTo ?? "");
  return state === "open" ? unfinished.action(chronicle) : unfinished.night(chronicle);
};

/** For a reader of the whole log: the actions that the assembler still has waiting at its end. */
export class UnfinishedWatch {
  readonly #waiting = new Map<string, readonly Action[]>();
  readonly #details = new Map<string, { readonly chronicle: string; readonly detail: Text }>();

  see(chronicle: string, entry: LoggedEntry): void {
    const { changed, waiting } = assemble(this.#waiting.get(chronicle) ?? [], entry);
    if (changed.length > 0) this.#waiting.set(chronicle, waiting);
    for (const action of changed) {
      const key = `${chronicle}/${action.id}`;
      if (action.awaits === undefined) this.#details.delete(key);
      else if (action.first === entry.seq)
        this.#details.set(key, { chronicle, detail: detailOf(chronicle, action, entry) });
    }
  }

  list(lang: Lang): Unfinished[] {
    return [...this.#details.values()]
      .slice(0, MOST_LISTED)
      .map(({ chronicle, detail }) => ({ chronicle, detail: detail[lang] }));
  }
}
