import type { Position as Offsets, EventData, RecordedEvent } from "@eventstore/db-client";
import * as t from "io-ts";
import { canonical } from "../hash.ts";
import { type Position, type StoredEvent, unreadable } from "../log.ts";

const LARGEST_OFFSET = 2n ** 63n - 1n;

const isObject = (value: unknown): value is Record<string, unknown> =>
  t.UnknownRecord.is(value) && !(value instanceof Uint8Array);

const parsed = (event: StoredEvent, part: "data" | "envelope"): Record<string, unknown> => {
  try {
    const value: unknown = JSON.parse(event[part]);
    if (isObject(value)) return value;
  } catch {
    // Reported below.
  }
  throw unreadable(event, `has ${part} that is not a JSON object`);
};

/** Whatever comes out of `JSON.parse` can be encoded again, which the client takes on trust. */
export const toProposed = (event: StoredEvent): EventData => ({
  id: event.id,
  type: event.type,
  contentType: "application/json",
  data: parsed(event, "data"),
  metadata: {
    ...parsed(event, "envelope"),
    hash: event.hash,
    ...(event.texts !== undefined && { texts: event.texts }),
  },
});

/** The client hands over parsed JSON. Its canonical form is the text that was hashed. */
export const toStored = (recorded: RecordedEvent, stream: string): StoredEvent => {
  const { id, type, data } = recorded;
  const named = { stream, revision: Number(recorded.revision), type };
  if (!isObject(data)) throw unreadable(named, "has data that is not a JSON object");
  const metadata: unknown = recorded.metadata;
  const { hash, texts, ...envelope } = isObject(metadata) ? metadata : {};
  if (typeof hash !== "string") throw unreadable(named, "has no hash; another program may have written it");
  return {
    id,
    ...named,
    data: canonical(data),
    envelope: canonical(envelope),
    hash,
    ...(typeof texts === "string" && { texts }),
  };
};

export const toPosition = ({ commit, prepare }: Offsets): Position => `${commit}/${prepare}`;

/** Null for text that no EventStoreDB can have given. */
export const toOffsets = (position: Position): Offsets | null => {
  const [, commit, prepare] = /^(\d{1,19})\/(\d{1,19})$/.exec(position) ?? [];
  if (!commit || !prepare) return null;
  const offsets = { commit: BigInt(commit), prepare: BigInt(prepare) };
  return offsets.prepare <= offsets.commit && offsets.commit <= LARGEST_OFFSET ? offsets : null;
};
