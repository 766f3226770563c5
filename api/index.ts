// `vitae-ledger`: the library. What stands here is public for good.

export type { Command } from "../domain/commands.ts";
export type { CharacterEvent, ChronicleEvent } from "../domain/events.ts";
export type { Sheet } from "../domain/character/sheet.ts";
export type { AuditRow } from "../projections/queries/entries.ts";
export type { FeedMessage } from "../projections/queries/feed.ts";
export type { LevelRow } from "../projections/queries/levels.ts";
export type { ReplayStep } from "../projections/queries/replay.ts";
export type { StatRow, TimelineRow } from "../projections/queries/stats.ts";
export type { Page } from "../projections/scope.ts";
export { importFile } from "./files/import-file.ts";
export type { ImportReport } from "../ledger/import/report.ts";
export type { Accepted, Answer, Refused } from "../ledger/commands/answer.ts";
export { type Code, LedgerError } from "../ledger/failure.ts";
export { type Ledger, openLedger } from "../ledger/ledger.ts";
export type { LedgerOptions } from "../ledger/open.ts";
export type { AuditFilter } from "../ledger/queries/queries.ts";
