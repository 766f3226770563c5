import { findEvent } from "../../domain/events.ts";
import { finishedErasures, markFinished } from "../../store/erasures.ts";
import type { StoredEvent } from "../../store/log.ts";
import { readEntries } from "../../store/read.ts";
import { purge } from "../../store/purge.ts";
import { chronicleStream } from "../../store/streams.ts";
import { breathe } from "../../store/timers.ts";
import type { Core } from "../core.ts";
import { eraseFromLostCopies } from "./lost-copies.ts";
import { erasedAt, keyOf, streamOfPlace, textsIn } from "./texts.ts";

/**
 * Carries out each erasure that a chronicle records and this log has not: one just made, one that stopped half-way, or
 * one that a restore has brought. Every step can be repeated, and the mark comes after all that a rebuild would not redo.
 */
export const finishErasures = async (core: Core, chronicle: string): Promise<void> => {
  const { log } = core;
  const finished = new Set(await finishedErasures(log));
  const due = (await readEntries(log, chronicleStream(chronicle), 0)).filter(
    ({ last }) => last.type === "PlacesErased" && !finished.has(last.hash),
  );
  if (due.length === 0) return;

  const left = new Map<string, StoredEvent>();
  const standIns = new Map<string, string>();
  for (const { events } of due.map((entry) => core.chronicles.decoded(entry))) {
    const standIn = findEvent(events, "TextErased")?.standIn ?? "";
    for (const place of findEvent(events, "PlacesErased")?.places ?? []) {
      const { revision } = place;
      const pair = await log.readStream(streamOfPlace(chronicle, place), Math.max(0, revision - 1), 2);
      const stored = pair.find((event) => event.revision === revision);
      const previous = pair.find((event) => event.revision < revision)?.hash ?? null;
      if (!stored) continue;
      const before = left.get(stored.hash) ?? stored;
      const after = erasedAt(before, previous, place, standIn);
      const kept = new Set(textsIn(after).map(({ path }) => path));
      for (const text of textsIn(before)) if (!kept.has(text.path)) standIns.set(keyOf(text), standIn);
      if (after.texts !== undefined) left.set(after.hash, after);
    }
    await breathe();
  }
  // What the log has lost comes first, while the log can still say what the texts were.
  await eraseFromLostCopies(core.folder, chronicle, standIns);
  await core.backups.erase(chronicle, { left, standIns }, () => log.erase([...left.values()]));
  await core.refusals.forget(chronicle);
  await markFinished(
    log,
    due.map(({ last }) => last.hash),
  );
  await core.views.catchUp();
  await purge(core.views.file.db);
};
