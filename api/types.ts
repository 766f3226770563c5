// The types that both libraries export.

export type { Command } from "../domain/commands.ts";
export type { CharacterEvent, ChronicleEvent } from "../domain/events.ts";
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
  ProofCheck,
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
