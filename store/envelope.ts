import * as t from "io-ts";
import { canonical } from "./hash.ts";

/** The format that this version writes. Raising it takes a step in upcast.ts and a frozen fixture. */
export const SCHEMA = 3;

const Always = t.type({
  schema: t.number,
  /** The entry's number in its stream, from 1, and this event's place among the entry's `count`. */
  entry: t.number,
  index: t.number,
  count: t.number,
  commandId: t.string,
  commandDigest: t.string,
  actor: t.string,
  /** The session that the entry counts toward, and whether it was entered outside that session. */
  session: t.union([t.number, t.null]),
  late: t.boolean,
  occurredAt: t.string,
  recordedAt: t.string,
});

const Sometimes = t.partial({
  /** On an entry's first event only: the command as it was decided. */
  command: t.UnknownRecord,
  /** On the later entries of an action: the chronicle's entry that started it, and which of its steps this is. */
  action: t.number,
  step: t.number,
  /** What the writer's clock read, where `recordedAt` had to be raised above that. */
  clock: t.string,
});

export const Envelope = t.intersection([Always, Sometimes]);
export type Envelope = t.TypeOf<typeof Envelope>;

/** What the events of one entry have in common. */
export type Stamp = Omit<Envelope, "index" | "count" | "command"> & {
  readonly command: Readonly<Record<string, unknown>>;
};

type Concealed = "actor" | "commandId" | "commandDigest";
type ConcealedStamp = Omit<Stamp, Concealed | "command"> & Record<Concealed, unknown> & { readonly command: object };

/** An event's envelope as `canonical` would write it. Its keys are known, so they are simply put in order. */
export const envelopeText = (stamp: ConcealedStamp, index: number, count: number): string => {
  const { action, actor, clock, commandDigest, commandId, entry, late, occurredAt, recordedAt, session, step } = stamp;
  const before = { action, actor, clock };
  const after = {
    commandDigest,
    commandId,
    count,
    entry,
    index,
    late,
    occurredAt,
    recordedAt,
    schema: SCHEMA,
    session,
    step,
  } satisfies Record<Exclude<keyof Envelope, keyof typeof before | "command">, unknown>;
  const command = index === 0 ? `"command":${canonical(stamp.command)},` : "";
  return `${JSON.stringify(before).slice(0, -1)},${command}${JSON.stringify(after).slice(1)}`;
};
