import { BrokenChain } from "../store/chain.ts";
import { characterStream, chronicleStream } from "../store/streams.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, statement } from "./engine/sql.ts";

const insert = statement<[string, string, string | null, number]>(
  "INSERT OR IGNORE INTO broken_streams VALUES (?, (SELECT key FROM chronicles WHERE id = ?), ?, ?)",
);

/** The streams with an event that fails its hash, and the entry from which they are not folded. */
export const broken: Projection = {
  name: "broken",
  version: 1,
  tables: `
    CREATE TABLE broken_streams (
      name TEXT PRIMARY KEY, chronicle INTEGER, character TEXT, entry INTEGER NOT NULL
    ) WITHOUT ROWID;`,
  onBroken: (db, stream, { chronicle, character }, entry) => void insert(db).run(stream, chronicle, character, entry),
};

const find = statement<[string], { entry: number }>("SELECT entry FROM broken_streams WHERE name = ?");

export const brokenFrom = (db: Db, stream: string): number | undefined => find(db).get(stream)?.entry;

/** Of a chronicle's own stream, or of one character's. */
export const mustBeUnbroken = (db: Db, chronicle: string, character?: string): void => {
  const stream = character === undefined ? chronicleStream(chronicle) : characterStream(chronicle, character);
  const entry = brokenFrom(db, stream);
  if (entry !== undefined) throw new BrokenChain(stream, entry);
};

const inChronicle = statement<[number], { character: string; entry: number }>(
  "SELECT character, entry FROM broken_streams WHERE chronicle = ? AND character IS NOT NULL",
);

export const brokenCharacters = (db: Db, chronicle: number): Map<string, number> =>
  new Map(
    inChronicle(db)
      .all(chronicle)
      .map(({ character, entry }) => [character, entry]),
  );

/** A condition on `characters c`, for what the rest of the table does together. */
export const UNBROKEN = "NOT EXISTS (SELECT 1 FROM broken_streams WHERE chronicle = c.chronicle AND character = c.id)";
