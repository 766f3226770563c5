import { ChronicleEvent, CharacterEvent } from "../../domain/events.ts";
import { gather } from "../../store/entry.ts";
import type { StoredEvent } from "../../store/log.ts";
import { ownerOf } from "../../store/streams.ts";
import { archives } from "../../wording/archives.ts";
import { chronicleEntryText, entryText } from "../../wording/entries.ts";
import type { Text } from "../../wording/text.ts";
import { chronicleOf, type Comparison, FIRST_EVENTS, type Reading, type Standing } from "./compare.ts";

const LISTED = 5;

/** The marks around an action are left out. */
const linesOf = (events: readonly StoredEvent[]): Text[] =>
  gather(events)
    .flatMap(({ events, stamp, last }) => {
      const { character = null } = ownerOf(last.stream) ?? {};
      const own = events.filter(ChronicleEvent.is);
      if (character !== null)
        return archives.entry(`${character}#${stamp.entry}`, entryText(events.filter(CharacterEvent.is)));
      return own.length > 0 && stamp.action === undefined ? chronicleEntryText(own) : [];
    })
    .slice(0, LISTED);

/** Where two copies of a chronicle part, and what each has since. */
export const partingOf = async (read: Reading, { lacks }: Comparison, standing: Standing): Promise<Text> => {
  const { chronicle, shared, firstHere } = standing;
  if (shared === 0) return archives.anotherChronicle(chronicle);
  const firstThere: StoredEvent[] = [];
  let lastShared: readonly StoredEvent[] = [];
  await read((entries) => {
    for (const entry of entries.filter(({ batch }) => chronicleOf(batch[0]) === chronicle)) {
      if (lacks(entry)) {
        if (firstThere.length < FIRST_EVENTS) firstThere.push(...entry.batch);
      } else if (firstThere.length === 0 && !entry.batch.some(({ type }) => type.startsWith("Action"))) {
        lastShared = entry.batch;
      }
    }
  });
  const after = { line: linesOf(lastShared)[0], at: gather(lastShared)[0]?.stamp.recordedAt ?? "" };
  return archives.parted(standing, after, linesOf(firstHere), linesOf(firstThere));
};
