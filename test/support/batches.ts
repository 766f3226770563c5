import { chain, NO_HEAD } from "../../store/entry.ts";

export const stamp = (entry = 1) => ({
  entry,
  commandId: `command-${entry}`,
  commandDigest: "digest",
  command: { type: "Note" },
  actor: "owner",
  session: null,
  late: false,
  occurredAt: "2026-01-01T00:00:00.000Z",
  recordedAt: "2026-01-01T00:00:00.000Z",
});

/** An entry that starts at a revision, with one event for each text. */
export const batch = (stream, revision, ...texts) =>
  chain(
    stream,
    { ...NO_HEAD, revision: revision - 1 },
    stamp(revision + 1),
    texts.map((text) => ({ type: "Noted", text })),
  );

/** Appends batches that are held only to their revisions. */
export const put = (log, ...batches) => log.append(batches.map((batch) => ({ batch, follows: null })));
