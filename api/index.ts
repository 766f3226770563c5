// `vitae-ledger`: the library. What stands here is public for good.

export type { Command } from "../domain/commands.ts";
export type { CharacterEvent, ChronicleEvent } from "../domain/events.ts";
export { LedgerError, type ProofCheck, verifyProof } from "../ledger/door.ts";
export type {
  Accepted,
  Action,
  Answer,
  AuditFilter,
  AuditRow,
  Batch,
  Caller,
  ChronicleRow,
  Code,
  FeedMessage,
  ImportReport,
  Ledger,
  LevelRow,
  Opponent,
  Page,
  Refused,
  RefusalRow,
  ReplayStep,
  Script,
  Sheet,
  SheetDiff,
  StatRow,
  TimelineRow,
  Webhook,
  WhatIf,
} from "../ledger/door.ts";
export { importFile } from "./files/import-file.ts";
export { scriptAsTest } from "./files/script.ts";
export { type LedgerOptions, openLedger } from "./host/open.ts";
