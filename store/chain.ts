import { SCHEMA } from "./envelope.ts";
import { type StoredEvent, StoreError } from "./log.ts";
import { isIntact } from "./texts.ts";
import { upcast } from "./upcast.ts";

/** The end of a chain. */
export interface Link {
  readonly revision: number;
  readonly hash: string | null;
}

/** A stream was changed after it was written, so nothing in it can be trusted from this entry on. */
export class BrokenChain extends StoreError {
  readonly stream: string;
  readonly entry: number;

  constructor(stream: string, entry: number) {
    super("unreadable", `entry ${entry} of ${stream} does not match its hash`);
    this.stream = stream;
    this.entry = entry;
  }
}

/** A number in an event's envelope, which may no longer be JSON. The command's own fields come before these. */
export const numberIn = ({ envelope }: StoredEvent, field: "entry" | "index" | "schema"): number =>
  Number(new RegExp(`.*"${field}":(\\d+)`, "s").exec(envelope)?.[1]);

/** Whether an event is the very one that was written after a link. A later format may hash otherwise, and is named as what it is. */
export const follows = (event: StoredEvent, previous: Link): boolean => {
  if (event.revision === previous.revision + 1 && isIntact(event, previous.hash)) return true;
  if (numberIn(event, "schema") > SCHEMA) upcast(event);
  return false;
};
