// The front door: the one module of the ledger that api/ may import. `Door` does the work, and the rest are the shapes
// of what goes in and comes out. All of it runs in a browser too.

export { doorOn, type DoorWith } from "./open.ts";
export type { Door } from "./server/server.ts";
export type { OwedSeal } from "./server/owed-seals.ts";
export type { Ledger, LongWork } from "./ledger.ts";
export { Code, decoded, errorIn, failureOf, Halt, LedgerError, particulars } from "./failure.ts";
export { type Ports, portsIn } from "./core.ts";
export { VIEWS_FILE } from "../projections/engine/views-file.ts";
export { breathe } from "../store/timers.ts";
export type { Admit } from "./offload.ts";

export { type Caller, callerFields, mustBeOwner, runsTheGame } from "./access/caller.ts";
export { Grant } from "./access/grants.ts";
export { Link, Seat } from "./access/seating.ts";
export { DiscordTable, LinkCode } from "./access/seats.ts";
export { IssuedToken, TokenChange, TokenRequest } from "./access/tokens.ts";
export { AddedWebhook, Webhook, WebhookRequest, WebhookResumption } from "./webhooks/webhooks.ts";

export { Opponent } from "../domain/character/rough.ts";
export { Sheet } from "../domain/character/sheet.ts";
export { DAMAGES, LEVELS, perDamage, perLevel } from "../domain/character/track.ts";
export { DicePool } from "../domain/table-aids.ts";
export { Accepted, type Answer, type Refused } from "./commands/answer.ts";

export { ChronicleSummary, Session } from "../projections/chronicles.ts";
export { ChronicleRow, type HistoryPage, interleave } from "../projections/queries/chronicle-entries.ts";
export { AuditRow } from "../projections/queries/entries.ts";
export { type Cell, EXPORT_TABLES, type ExportTable, type FlatRow } from "../projections/queries/exports.ts";
export { FeedMessage } from "../projections/queries/feed.ts";
export { LevelRow } from "../projections/queries/levels.ts";
export { ReplayStep } from "../projections/queries/replay.ts";
export { type InScene, Scene } from "../projections/queries/scene.ts";
export { TracedBox } from "../projections/queries/sheets.ts";
export { STAT_ROWS, type StatRow, type StatsReport } from "../projections/queries/stats.ts";
export { Fight } from "../projections/queries/story.ts";
export { TimelineRow } from "../projections/queries/timeline.ts";
export type { Page } from "../projections/scope.ts";
export type { Vitals } from "../projections/vitals.ts";
export { DicePoolRequest, Exchange, ExchangeRequest } from "./queries/aids.ts";
export { exportFields, type Rows } from "./queries/exports.ts";
export type { Feed, SlicedFeed } from "./queries/feed.ts";
export {
  AuditFilter,
  ChronicleOptions,
  MAX_PAGE,
  type PagedQuery,
  SceneOptions,
  SheetOptions,
  TableOptions,
} from "./queries/queries.ts";
export { RecapOptions } from "./queries/recap.ts";
export { REPORTS, statsFields, type StatsOptions, timelineFields } from "./queries/stats.ts";

export { Action, type Batch } from "./subscriptions/batch.ts";

export type { Change } from "./debug/changes.ts";
export { DiffOptions, SheetDiff } from "./debug/diff.ts";
export type { Difference } from "./debug/difference.ts";
export { RefusalFilter, RefusalRow } from "./debug/refusals.ts";
export { Script } from "./debug/script.ts";
export { WhatIf, WhatIfRequest } from "./debug/what-if.ts";

export { bloodFigures, DEFAULT_GENERATION, ELDEST, THINNEST } from "../domain/character/generations.ts";
export { FRENZY } from "../domain/character/state.ts";
export { PENALTY } from "../domain/character/track.ts";
export type { Findings } from "./import/findings.ts";
export { IMPORT_LIMITS, MIB } from "./import/limits.ts";
export { type DateOrder, ImportOptions, ImportReport, type Remark } from "./import/report.ts";
export { type Deed, type Row, Rows as LogRows } from "./import/rows.ts";
export { type SheetInFile, type Content, type Log, type Source, UNNAMED, Unreadable } from "./import/source.ts";

export type { ArchiveFile } from "./maintenance/archive.ts";
export { Loss } from "./maintenance/losses.ts";
export { PutBack } from "./maintenance/lost/put-back.ts";
export type { OnProgress } from "./maintenance/progress.ts";
export { Restored, RestoreOptions } from "./maintenance/restore.ts";
export { FailedBackup, Safety } from "./maintenance/safety.ts";
export { latestOn } from "./maintenance/shelved.ts";
export { Verification, verifyFields } from "./maintenance/verify.ts";
export { type ProofCheck, verifyProof } from "./proofs/check.ts";
export { EraseRequest, Erasure } from "./erasure/erase.ts";
