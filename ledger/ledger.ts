import type { Opponent } from "../domain/character/rough.ts";
import type { Sheet } from "../domain/character/sheet.ts";
import type { CharacterCommand, Command } from "../domain/commands.ts";
import type { DicePool } from "../domain/table-aids.ts";
import type { ChronicleSummary, Session } from "../projections/chronicles.ts";
import type { HistoryPage } from "../projections/queries/chronicle-entries.ts";
import type { AuditRow } from "../projections/queries/entries.ts";
import type { ExportTable } from "../projections/queries/exports.ts";
import type { LevelRow } from "../projections/queries/levels.ts";
import type { ReplayStep } from "../projections/queries/replay.ts";
import type { Scene } from "../projections/queries/scene.ts";
import type { TracedBox } from "../projections/queries/sheets.ts";
import type { StatsReport, StatRow } from "../projections/queries/stats.ts";
import type { Fight } from "../projections/queries/story.ts";
import type { TimelineRow } from "../projections/queries/timeline.ts";
import type { Page } from "../projections/scope.ts";
import type { Lang } from "../wording/text.ts";
import type { Caller } from "./access/caller.ts";
import type { Grant } from "./access/grants.ts";
import type { CallerRequest } from "./access/narrow.ts";
import type { IssuedToken, TokenChange, TokenRequest } from "./access/tokens.ts";
import type { Answer, CharacterAnswer } from "./commands/answer.ts";
import type { DiffOptions, SheetDiff } from "./debug/diff.ts";
import type { RefusalFilter, RefusalRow } from "./debug/refusals.ts";
import type { Script, ScriptOptions } from "./debug/script.ts";
import type { WhatIf, WhatIfRequest } from "./debug/what-if.ts";
import type { ArchiveSummary } from "./maintenance/archive.ts";
import type { BackupOptions } from "./maintenance/backup.ts";
import type { EraseRequest, Erasure } from "./erasure/erase.ts";
import type { Loss, OfChronicle } from "./maintenance/losses.ts";
import type { PutBack } from "./maintenance/lost/put-back.ts";
import type { OnProgress } from "./maintenance/progress.ts";
import type { Rebuilt } from "./maintenance/rebuild.ts";
import type { Restored, RestoreOptions } from "./maintenance/restore.ts";
import type { Verification, VerifyOptions } from "./maintenance/verify.ts";
import type { DicePoolRequest, Exchange, ExchangeRequest } from "./queries/aids.ts";
import type { Export, ExportOptions, Rows } from "./queries/exports.ts";
import type { Feed, FeedOptions } from "./queries/feed.ts";
import type { AuditFilter, ChronicleOptions, SceneOptions, SheetOptions, TableOptions } from "./queries/queries.ts";
import type { RecapOptions } from "./queries/recap.ts";
import type { StatsOptions, TimelineOptions } from "./queries/stats.ts";
import type { Batch } from "./subscriptions/batch.ts";
import type { SubscribeOptions } from "./subscriptions/subscribe.ts";
import type { DeliverOptions } from "./server/webhooks/deliver.ts";
import type { AddedWebhook, Webhook, WebhookRequest, WebhookResumption } from "./webhooks/webhooks.ts";

// The library's contract. What stands here is public for good.

export interface ExecuteOptions {
  /** Decides and answers, and writes nothing. */
  readonly dryRun?: boolean;
}

export interface LongWork {
  readonly onProgress?: OnProgress;
}

/** A command's refusal is its answer. Everything else rejects with a `LedgerError` when it is refused. */
export interface Ledger {
  /** Whose role this ledger acts with. The one that was opened has the owner's. */
  readonly caller: Caller;
  /**
   * The same ledger with another caller's role. It opens nothing, so call it for each request if you like.
   * Throws `forbidden` if that caller could do anything that this one cannot.
   */
  as(caller: CallerRequest, options?: { readonly lang?: Lang }): Ledger;
  /** Whose token this is, as of now. Null for one that is unknown or revoked. */
  callerOf(token: string): Promise<Caller | null>;

  execute(command: CharacterCommand, options?: ExecuteOptions): Promise<CharacterAnswer>;
  execute(command: Command, options?: ExecuteOptions): Promise<Answer>;

  chronicles(options?: ChronicleOptions): Promise<ChronicleSummary[]>;
  sessions(chronicle: string): Promise<Session[]>;
  fights(chronicle: string): Promise<Fight[]>;
  /** The night, the fight and the turn, and what they mean for each character: blood spent, statuses due, wounds' ages. */
  scene(chronicle: string, options?: SceneOptions): Promise<Scene>;
  table(chronicle: string, options?: TableOptions): Promise<Sheet[]>;
  /** Those of whom the caller has rough sight. One who sees NPCs gets those that the players are shown. */
  opponents(chronicle: string): Promise<Opponent[]>;
  sheet(chronicle: string, character: string, options?: SheetOptions): Promise<Sheet>;
  /** The filled boxes, each with its hit, who entered it and when. */
  boxes(chronicle: string, character: string, options?: SheetOptions): Promise<TracedBox[]>;
  audit(chronicle: string, filter?: AuditFilter): Promise<HistoryPage<AuditRow>>;
  levels(chronicle: string, filter?: AuditFilter): Promise<Page<LevelRow>>;
  replay(chronicle: string, filter?: AuditFilter): Promise<HistoryPage<ReplayStep>>;
  stats<R extends StatsReport>(chronicle: string, report: R, options?: StatsOptions): Promise<StatRow<R>[]>;
  /** Each character's health and blood after each entry. */
  timeline(chronicle: string, options?: TimelineOptions): Promise<Page<TimelineRow>>;
  export(chronicle: string, table: ExportTable, options?: ExportOptions): Promise<Export>;
  recap(chronicle: string, options?: RecapOptions): Promise<string>;
  feed(chronicle: string, options?: FeedOptions): Promise<Feed>;
  /** Hands whole actions to `handle`, in order, from where the last subscription of this name stopped. */
  subscribe(name: string, handle: (batch: Batch) => unknown, options?: SubscribeOptions): Promise<void>;

  /** What changed on each sheet between two points, and by which entries. */
  diff(chronicle: string, options: DiffOptions): Promise<SheetDiff[]>;
  /** Decides the commands after an entry again, with that one changed or left out. It writes nothing. */
  whatIf(chronicle: string, request: WhatIfRequest): Promise<WhatIf>;
  refusals(chronicle: string, filter?: RefusalFilter): Promise<RefusalRow[]>;
  /** A session as commands that play it again in any empty chronicle. */
  script(chronicle: string, options?: ScriptOptions): Promise<Script>;

  dicePool(request: DicePoolRequest): Promise<DicePool>;
  exchange(request: ExchangeRequest): Promise<Exchange>;

  tokens(chronicle: string): Promise<Grant[]>;
  issueToken(chronicle: string, request: TokenRequest): Promise<IssuedToken>;
  changeToken(chronicle: string, idOrName: string, change: TokenChange): Promise<Grant>;
  revokeToken(chronicle: string, idOrName: string): Promise<Grant>;

  webhooks(chronicle: string): Promise<Webhook[]>;
  addWebhook(chronicle: string, request: WebhookRequest): Promise<AddedWebhook>;
  /** Goes on from the message that failed, at a new address if one is given. */
  resumeWebhook(chronicle: string, id: string, request?: WebhookResumption): Promise<Webhook>;
  removeWebhook(chronicle: string, id: string): Promise<Webhook>;
  /** Delivers every chronicle's webhooks until the signal or the close. With `once`, tries what is waiting once. */
  deliverWebhooks(options?: DeliverOptions): Promise<void>;

  verify(options?: VerifyOptions & LongWork): Promise<Verification>;
  /** The text of a proof of what this caller may see, in pieces. `verifyProof` checks one. */
  proof(chronicle: string): Promise<AsyncIterable<string>>;
  /** Erases an entry's free text or a person's name, for good. Without `confirm` it only says what would go. */
  erase(chronicle: string, request: EraseRequest): Promise<Erasure>;
  /** Entries that the log once held and no longer does. `verify` fails while there are any, and `rebuild` accepts them. */
  losses(): Promise<Loss[]>;
  lostEntries(options?: OfChronicle): Promise<Rows>;
  /** Puts them back: with their own hashes where nothing was written since, and otherwise as new entries. */
  restoreLost(options?: OfChronicle): Promise<PutBack>;
  rebuild(options?: LongWork): Promise<Rebuilt>;
  backup(file: string, options?: BackupOptions): Promise<ArchiveSummary>;
  /** Adds the chronicles that are missing, and brings forward those of which the file is a later copy. */
  restore(file: string, options?: RestoreOptions & LongWork): Promise<Restored>;
  /** Refuses new calls, and waits for those under way. On a ledger from `as` it does nothing. */
  close(): Promise<void>;
}
