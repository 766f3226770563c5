import { anyObject } from "../codec.ts";

/** Where an entry stands in mended history. Entries are in the order of `place`, then of `root`, then of their own `seq`. */
export interface Placement {
  /** The `seq` of the entry that it stands in for or, for a forgotten entry, of its session's end. */
  readonly place: number;
  /** The `seq` of its first form at that place. */
  readonly root: number;
  readonly session: number | null;
  /** The command that would have made it, had it been entered right. */
  readonly kind: string;
  /** Its original's time, unless it was given its own. */
  readonly occurredAt: string;
}

interface Recorded extends Pick<Placement, "session" | "occurredAt"> {
  readonly command: Readonly<Record<string, unknown>>;
}

/** For an entry that stands in for `original`, or was forgotten. `forgottenAt` is the place of its anchor, or of its session's end. */
export const placementOf = (
  seq: number,
  { command, session, occurredAt }: Recorded,
  original: Placement | undefined,
  forgottenAt: number | undefined,
): Placement => {
  // A mend that names another session than its original's is a forgotten entry of that one.
  const stood = original?.session === session ? original : undefined;
  return {
    place: stood?.place ?? forgottenAt ?? seq,
    root: stood?.root ?? seq,
    session,
    kind: String(anyObject.is(command.with) ? command.with.type : (original?.kind ?? command.type)),
    occurredAt: stood && command.occurredAt === undefined ? stood.occurredAt : occurredAt,
  };
};

/** A stretch of one character's history that mends reach across, from a place to the `seq` of the last of them. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** Spans given in the order of their ends, with those that overlap made one. Outside them, both histories agree. */
export const merged = (spans: readonly Span[]): Span[] => {
  const apart: Span[] = [];
  for (const span of spans) {
    let { first } = span;
    while ((apart.at(-1)?.last ?? 0) >= first) first = Math.min(first, apart.pop()?.first ?? first);
    apart.push({ first, last: span.last });
  }
  return apart;
};
