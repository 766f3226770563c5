import { anyObject } from "../domain/codec.ts";
import type { CharacterEvent } from "../domain/events.ts";
import { wordsOf } from "../domain/ids.ts";
import type { Replace } from "../domain/secrets.ts";
import { inserter } from "./engine/inserter.ts";
import type { CharacterStep, Projection } from "./engine/projection.ts";
import { type Db, parsed, statement } from "./engine/sql.ts";
import { isPlaced } from "./mended/placements.ts";
import { mapCommand, mapEvent } from "./sight/fields.ts";
import { CharacterEvents } from "./states.ts";

// A coarse index of what each stretch of the log holds, so that a filter by time or by words reads only the stretches
// that can match. It may say too much, and never too little.

/** A block is the entries whose `seq` is the same but for so many bits. */
export const BLOCK_BITS = 8;

const widen = inserter(
  "block_times",
  "ON CONFLICT DO UPDATE SET earliest = min(earliest, excluded.earliest), latest = max(latest, excluded.latest)",
);
const addTerm = inserter("block_terms", "ON CONFLICT DO NOTHING");

/** The fields that only point at something else. An entry reads the same whatever they hold, but for its digits. */
const POINTERS = /(?<="(?:hit|entry|case|origin|since|night|fight)":)\d+/g;

/** The wording translates some of the texts of these fields. */
const isWorded = (field: string): boolean => field === "purpose" || field === "status";

interface Block {
  readonly chronicle: number;
  readonly block: number;
  earliest: string;
  latest: string;
  readonly texts: Set<string>;
  readonly forms: Set<string>;
}

interface Held {
  readonly occurredAt: string;
  readonly actor: string;
  readonly command: Readonly<Record<string, unknown>>;
}

const hold = (block: Block, { occurredAt, actor, command }: Held, events: readonly CharacterEvent[]): void => {
  if (occurredAt < block.earliest) block.earliest = occurredAt;
  if (occurredAt > block.latest) block.latest = occurredAt;
  block.texts.add(actor);
  const keep: Replace = (value) => {
    if (typeof value === "string") block.texts.add(value);
    return value;
  };
  const blank: Replace = (value, field) => {
    keep(value, field);
    return isWorded(field.name) ? value : "…";
  };
  mapCommand(command, keep);
  block.forms.add(JSON.stringify(events.map((event) => mapEvent(event, blank))).replace(POINTERS, "1"));
};

const original = statement<[number], Record<keyof Held | "events", string>>(`
  SELECT p.occurred_at AS occurredAt, j.actor, j.command, j.events
  FROM placements p CROSS JOIN journal j ON j.seq = p.root WHERE p.seq = ?`);

/** A mend is also found by its original's time and words. */
const add = (db: Db, block: Block, step: CharacterStep): void => {
  hold(block, step.entry.stamp, step.entry.events);
  block.texts.add(step.id);
  const was = isPlaced(step) && original(db).get(step.seq);
  if (was) hold(block, { ...was, command: parsed(anyObject, was.command) }, parsed(CharacterEvents, was.events));
};

/** A term is a word of a text, or a form: an entry's events in JSON, with their texts and pointers blanked. */
export const blocks: Projection = {
  name: "blocks",
  version: 1,
  tables: `
    CREATE TABLE block_times (
      chronicle INTEGER, block INTEGER, earliest TEXT NOT NULL, latest TEXT NOT NULL, PRIMARY KEY (chronicle, block)
    ) WITHOUT ROWID;
    CREATE TABLE block_terms (chronicle INTEGER, term TEXT, block INTEGER, PRIMARY KEY (chronicle, term, block)) WITHOUT ROWID;`,
  onSteps: (db, steps) => {
    const found = new Map<number, Block>();
    const write = ({ chronicle, block, earliest, latest, texts, forms }: Block): void => {
      widen(db, [chronicle, block, earliest, latest]);
      for (const term of new Set([...[...texts].flatMap(wordsOf), ...forms])) addTerm(db, [chronicle, term, block]);
    };
    for (const step of steps) {
      const [{ chronicle, seq }, { occurredAt }] = [step, step.entry.stamp];
      const block = Math.floor(seq / 2 ** BLOCK_BITS);
      let open = found.get(chronicle);
      if (open?.block !== block) {
        if (open) write(open);
        open = { chronicle, block, earliest: occurredAt, latest: occurredAt, texts: new Set(), forms: new Set() };
        found.set(chronicle, open);
      }
      add(db, open, step);
    }
    found.forEach(write);
  },
};
