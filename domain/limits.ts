export const LIMITS = {
  name: 200,
  note: 4000,
  /** Levels or points in one command. */
  amount: 1000,
  boxes: 30,
  willpower: 10,
  /** On one character. One that was stored with more cases keeps them. */
  statuses: 20,
  openCases: 2000,
  /** Characters in a status. */
  status: 60,
  turn: 1_000_000,
  /** The turns of one fight for which a character's spends are kept count of. */
  turnsCounted: 100,
  /** In one chronicle. */
  characters: 5000,
  /** Commands in one group. */
  group: 200,
  /** The mends of one retcon, and the entries that it goes through. */
  retcon: 200,
  retconSpan: 5000,
  /** A command's `meta`: the bytes of its JSON, and how deep it nests. */
  meta: 2048,
  metaDepth: 16,
  session: 1_000_000,
  /** Bytes of UTF-8. It keeps the heads of a full chronicle within one append. */
  id: 120,
} as const;
