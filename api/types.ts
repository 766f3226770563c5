// The types that both libraries export: all that ledger/ledger.ts names, and the parts of those.

export type { Opponent } from "../domain/character/rough.ts";
export type { Sheet } from "../domain/character/sheet.ts";
export type { Damage, Level } from "../domain/character/track.ts";
export type { CharacterCommand, ChronicleCommand, Command } from "../domain/commands.ts";
export type { CharacterEvent, ChronicleEvent, HouseRules } from "../domain/events.ts";
export type { DicePool } from "../domain/table-aids.ts";
export type { Caller } from "../ledger/access/caller.ts";
export type { Grant } from "../ledger/access/grants.ts";
export type { CallerRequest } from "../ledger/access/narrow.ts";
export type { IssuedToken, TokenChange, TokenRequest } from "../ledger/access/tokens.ts";
export type { Answer, CharacterAnswer } from "../ledger/commands/answer.ts";
export type { DiffOptions, SheetDiff } from "../ledger/debug/diff.ts";
export type { RefusalFilter, RefusalRow } from "../ledger/debug/refusals.ts";
export type { Script, ScriptOptions } from "../ledger/debug/script.ts";
export type { WhatIf, WhatIfRequest } from "../ledger/debug/what-if.ts";
export type {
  Accepted,
  Action,
  ChronicleRow,
  Code,
  FeedMessage,
  ImportOptions,
  ImportReport,
  ProofCheck,
  Refused,
} from "../ledger/door.ts";
export type { EraseRequest, Erasure } from "../ledger/erasure/erase.ts";
export type { ExecuteOptions, Ledger, LongWork } from "../ledger/ledger.ts";
export type { ArchiveSummary } from "../ledger/maintenance/archive.ts";
export type { BackupOptions } from "../ledger/maintenance/backup.ts";
export type { Loss, OfChronicle } from "../ledger/maintenance/losses.ts";
export type { PutBack } from "../ledger/maintenance/lost/put-back.ts";
export type { OnProgress } from "../ledger/maintenance/progress.ts";
export type { Rebuilt } from "../ledger/maintenance/rebuild.ts";
export type { RestoreOptions, Restored } from "../ledger/maintenance/restore.ts";
export type { Verification, VerifyOptions } from "../ledger/maintenance/verify.ts";
export type { DicePoolRequest, Exchange, ExchangeRequest } from "../ledger/queries/aids.ts";
export type { Export, ExportOptions, Rows } from "../ledger/queries/exports.ts";
export type { Feed, FeedOptions } from "../ledger/queries/feed.ts";
export type {
  AuditFilter,
  ChronicleOptions,
  SceneOptions,
  SheetOptions,
  TableOptions,
} from "../ledger/queries/queries.ts";
export type { RecapOptions } from "../ledger/queries/recap.ts";
export type { StatsOptions, TimelineOptions } from "../ledger/queries/stats.ts";
export type { DeliverOptions } from "../ledger/server/webhooks/deliver.ts";
export type { Batch } from "../ledger/subscriptions/batch.ts";
export type { SubscribeOptions } from "../ledger/subscriptions/subscribe.ts";
export type { AddedWebhook, Webhook, WebhookRequest, WebhookResumption } from "../ledger/webhooks/webhooks.ts";
export type { ChronicleSummary, Session } from "../projections/chronicles.ts";
export type { HistoryPage } from "../projections/queries/chronicle-entries.ts";
export type { AuditRow } from "../projections/queries/entries.ts";
export type { ExportTable } from "../projections/queries/exports.ts";
export type { LevelRow } from "../projections/queries/levels.ts";
export type { ReplayStep } from "../projections/queries/replay.ts";
export type { Scene } from "../projections/queries/scene.ts";
export type { TracedBox } from "../projections/queries/sheets.ts";
export type { StatRow, StatsReport } from "../projections/queries/stats.ts";
export type { Fight } from "../projections/queries/story.ts";
export type { TimelineRow } from "../projections/queries/timeline.ts";
export type { Page } from "../projections/scope.ts";
export type { Lang } from "../wording/text.ts";
