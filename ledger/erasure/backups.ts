import type { EventLog, StoredEvent } from "../../store/log.ts";
import { revealed } from "../../store/texts.ts";
import type { Core } from "../core.ts";
import { type ArchiveFile, eventsIn, rewriteArchive } from "../maintenance/archive.ts";
import { factsOf } from "../maintenance/shelved.ts";
import { erasedAt, keyOf, placeOf, textsIn } from "./texts.ts";

export interface Erased {
  /** What is left of each of the log's events, by its hash. */
  readonly left: ReadonlyMap<string, StoredEvent>;
  /** The stand-in for each text, by its `keyOf`. */
  readonly standIns: ReadonlyMap<string, string>;
}

const holds = async (log: EventLog, { stream, revision, hash }: StoredEvent): Promise<boolean> =>
  (await log.readStream(stream, revision, 1))[0]?.hash === hash;

/** An event that the log has lost may be a mend of the erased one, so the text goes wherever it stands. */
const withoutTexts = (stored: StoredEvent, previous: string | null, { standIns }: Erased): StoredEvent => {
  const all = textsIn(stored);
  const [standIn] = all.flatMap((text) => standIns.get(keyOf(text)) ?? []);
  if (standIn === undefined) return stored;
  const texts = all.filter((text) => text.field === "commandDigest" || standIns.has(keyOf(text)));
  return erasedAt(stored, previous, placeOf({ stored, previous, texts }, standIn), standIn);
};

/** The file's events that must change, by hash, and whether the log has all that the file has. */
const survey = async (log: EventLog, file: ArchiveFile, erased: Erased) => {
  const ends = new Map<string, StoredEvent>();
  const changed = new Map<string, StoredEvent>();
  for await (const events of eventsIn(file)) {
    for (const event of events) {
      ends.set(event.stream, event);
      const left = erased.left.get(event.hash);
      if (left && left.texts !== event.texts) changed.set(event.hash, left);
    }
  }
  const parted = new Set<string>();
  for (const end of ends.values()) if (!(await holds(log, end))) parted.add(end.stream);
  ends.clear();
  for await (const events of parted.size > 0 ? eventsIn(file) : []) {
    for (const event of events) {
      if (!parted.has(event.stream)) continue;
      const previous = ends.get(event.stream)?.hash ?? null;
      ends.set(event.stream, event);
      // A damaged line cannot be read, and must not stop the erasure.
      const left = revealed(event) ? withoutTexts(event, previous, erased) : event;
      if (left !== event && !(await holds(log, event))) changed.set(event.hash, left);
    }
  }
  return { file, changed, isInLog: parted.size === 0 };
};

/**
 * Gives the names of a chronicle's automatic backups that must give way to a new one: one from before an erasure lacks the
 * entry that attests it. If any of them has an entry that the log lacks, they are rewritten without the text instead.
 */
export const eraseFromBackups = async ({ log, shelf }: Core, chronicle: string, erased: Erased): Promise<string[]> => {
  if (!shelf) return [];
  const all = [];
  for (const name of await shelf.list()) {
    const whole = name.replace(/\.\w+\.partial$/, "");
    if (factsOf(whole).chronicle !== chronicle) continue;
    if (whole !== name) await shelf.remove(name);
    else all.push(await survey(log, { name, read: () => shelf.read(name) }, erased));
  }
  const holding = all.filter(({ changed }) => changed.size > 0);
  if (holding.length === 0) return [];
  const outdated = all.filter(({ file, changed }) => changed.size > 0 || factsOf(file.name).kind === ".part");
  if (outdated.every(({ isInLog }) => isInLog)) return outdated.map(({ file }) => file.name);
  for (const { file, changed } of holding)
    await shelf.write(file.name, (append) => rewriteArchive(file, changed, append));
  return [];
};
