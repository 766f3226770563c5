import * as E from "fp-ts/lib/Either.js";
import { type Door, failureOf } from "../ledger/door.ts";
import type { Table } from "../verbs/table.ts";

/** What a verb may ask, answered by a ledger with its caller's role. */
export const tableOf = (ledger: Door, chronicle: string): Table => ({
  own: ledger.caller.characters,
  character: (name) => ledger.characterId(chronicle, name).then(E.right, (error: unknown) => E.left(failureOf(error))),
  sheets: () => ledger.table(chronicle),
  sheet: (character) => ledger.sheet(chronicle, character),
  events: async (character, entry) => (await ledger.audit(chronicle, { character, entry })).rows[0]?.events ?? [],
  turn: async () => (await ledger.chronicle(chronicle)).turn,
});
