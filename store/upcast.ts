import * as t from "io-ts";
import { Envelope, SCHEMA } from "./envelope.ts";
import { type StoredEvent, unreadable } from "./log.ts";
import { revealed } from "./texts.ts";

interface ParsedEvent {
  readonly type: string;
  readonly data: Record<string, unknown>;
  readonly envelope: Record<string, unknown>;
}

interface Format {
  readonly schema: number;
  /** `steps[n]` lifts an event from format n to format n + 1. */
  readonly steps: Readonly<Record<number, (event: ParsedEvent) => ParsedEvent>>;
}

/** Once its texts are in place, each format only adds events and optional fields. An envelope keeps the `schema` that it was written with. */
const CURRENT: Format = { schema: SCHEMA, steps: { 1: (event) => event, 2: (event) => event } };

const parseObject = (stored: StoredEvent, part: "data" | "envelope", json: string): Record<string, unknown> => {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw unreadable(stored, `has ${part} that is not JSON`);
  }
  if (!t.UnknownRecord.is(value)) throw unreadable(stored, `has ${part} that is not an object`);
  return value;
};

/** The one way from stored text to an event of today's format. What is hashed never changes. */
export const upcast = (
  stored: StoredEvent,
  format: Format = CURRENT,
): Omit<ParsedEvent, "envelope"> & { readonly envelope: Envelope } => {
  const parts = revealed(stored);
  let event: ParsedEvent = {
    type: stored.type,
    data: parseObject(stored, "data", (parts ?? stored).data),
    envelope: parseObject(stored, "envelope", (parts ?? stored).envelope),
  };
  const { schema } = event.envelope;
  if (typeof schema !== "number") throw unreadable(stored, "names no format");
  if (schema > format.schema) {
    throw unreadable(
      stored,
      `is of format ${schema} and this version reads up to ${format.schema}; upgrade vitae-ledger`,
    );
  }
  if (!parts) throw unreadable(stored, "has texts that do not match their digests");
  for (let from = schema; from < format.schema; from++) {
    const step = format.steps[from];
    if (!step) throw unreadable(stored, `is of the unknown format ${from}`);
    event = step(event);
  }
  const { type, data, envelope } = event;
  if (!Envelope.is(envelope)) throw unreadable(stored, "has an envelope that does not decode");
  return { type, data, envelope };
};
