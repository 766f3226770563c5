import type { Sheet } from "../domain/character/sheet.ts";
import type { CharacterCommand, Command } from "../domain/commands.ts";
import type { DicePool } from "../domain/table-aids.ts";
import type { ChronicleSummary, Session } from "../projections/chronicles.ts";
import type { AuditRow } from "../projections/queries/entries.ts";
import type { ExportTable } from "../projections/queries/exports.ts";
import type { LevelRow } from "../projections/queries/levels.ts";
import type { ReplayStep } from "../projections/queries/replay.ts";
import type { TracedBox } from "../projections/queries/sheets.ts";
import type { StatsReport, StatRow, TimelineRow } from "../projections/queries/stats.ts";
import type { Page } from "../projections/scope.ts";
import type { Lang } from "../wording/text.ts";
import type { Grant } from "./access/grants.ts";
import { type IssuedToken, issueToken, listTokens, revokeToken, type TokenRequest } from "./access/tokens.ts";
import type { Answer, CharacterAnswer } from "./commands/answer.ts";
import { execute } from "./commands/execute.ts";
import { failureOf, LedgerError } from "./failure.ts";
import type { ArchiveSummary } from "./maintenance/archive.ts";
import { backup, type BackupOptions } from "./maintenance/backup.ts";
import type { OnProgress } from "./maintenance/progress.ts";
import { rebuild } from "./maintenance/rebuild.ts";
import { restore } from "./maintenance/restore.ts";
import { type Verification, verify, type VerifyOptions } from "./maintenance/verify.ts";
import { type LedgerOptions, openContext } from "./open.ts";
import { dicePool, type DicePoolRequest, exchange, type Exchange, type ExchangeRequest } from "./queries/aids.ts";
import { type Export, type ExportOptions, exportTable } from "./queries/exports.ts";
import { feed, type Feed, type FeedOptions } from "./queries/feed.ts";
import * as queries from "./queries/queries.ts";
import type { AuditFilter, SheetOptions, TableOptions } from "./queries/queries.ts";
import { recap, type RecapOptions } from "./queries/recap.ts";
import type { Context } from "./queries/scope.ts";
import { stats, type StatsOptions, timeline, type TimelineOptions } from "./queries/stats.ts";

interface ExecuteOptions {
  /** Decides and answers, and writes nothing. */
  readonly dryRun?: boolean;
}

interface LongWork {
  readonly onProgress?: OnProgress;
}

/** A command's refusal is its answer. Everything else rejects with a `LedgerError` when it is refused. */
export interface Ledger {
  execute(command: CharacterCommand, options?: ExecuteOptions): Promise<CharacterAnswer>;
  execute(command: Command, options?: ExecuteOptions): Promise<Answer>;

  chronicles(): Promise<ChronicleSummary[]>;
  sessions(chronicle: string): Promise<Session[]>;
  table(chronicle: string, options?: TableOptions): Promise<Sheet[]>;
  sheet(chronicle: string, character: string, options?: SheetOptions): Promise<Sheet>;
  /** The filled boxes, each with its hit, who entered it and when. */
  boxes(chronicle: string, character: string, options?: SheetOptions): Promise<TracedBox[]>;
  audit(chronicle: string, filter?: AuditFilter): Promise<Page<AuditRow>>;
  levels(chronicle: string, filter?: AuditFilter): Promise<Page<LevelRow>>;
  replay(chronicle: string, filter?: AuditFilter): Promise<Page<ReplayStep>>;
  stats<R extends StatsReport>(chronicle: string, report: R, options?: StatsOptions): Promise<StatRow<R>[]>;
  /** Each character's health and blood after each entry. */
  timeline(chronicle: string, options?: TimelineOptions): Promise<Page<TimelineRow>>;
  export(chronicle: string, table: ExportTable, options?: ExportOptions): Promise<Export>;
  recap(chronicle: string, options?: RecapOptions): Promise<string>;
  feed(chronicle: string, options?: FeedOptions): Promise<Feed>;

  dicePool(request: DicePoolRequest): Promise<DicePool>;
  exchange(request: ExchangeRequest): Promise<Exchange>;

  tokens(chronicle: string): Promise<Grant[]>;
  issueToken(chronicle: string, request: TokenRequest): Promise<IssuedToken>;
  revokeToken(chronicle: string, idOrName: string): Promise<Grant>;

  verify(options?: VerifyOptions & LongWork): Promise<Verification>;
  rebuild(options?: LongWork): Promise<{ entries: number }>;
  backup(file: string, options?: BackupOptions): Promise<ArchiveSummary>;
  restore(file: string, options?: LongWork): Promise<ArchiveSummary>;
  close(): Promise<void>;
}

/** The library's edge: whatever stopped the work becomes a `LedgerError` in the caller's language. */
export const rejecting =
  (lang: Lang) =>
  (error: unknown): never => {
    const { code, detail } = failureOf(error);
    throw new LedgerError(code, detail[lang]);
  };

const contexts = new WeakMap<Ledger, Context>();

/** For the functions that take a ledger and stand outside it, such as the file readers. */
export const contextOf = (ledger: Ledger): Context => {
  const context = contexts.get(ledger);
  if (!context) throw new TypeError("Expected a ledger from openLedger.");
  return context;
};

export const openLedger = async (options: LedgerOptions = {}): Promise<Ledger> => {
  const context = await openContext(options).catch(rejecting(options.lang === "es" ? "es" : "en"));
  const reject = rejecting(context.lang);
  const bound =
    <Args extends unknown[], Result>(work: (context: Context, ...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      work(context, ...args).catch(reject);

  function run(command: CharacterCommand, options?: ExecuteOptions): Promise<CharacterAnswer>;
  function run(command: Command, options?: ExecuteOptions): Promise<Answer>;
  function run(command: Command, options?: ExecuteOptions): Promise<Answer> {
    return execute(context, command, options?.dryRun === true);
  }

  const ledger: Ledger = {
    execute: run,
    chronicles: bound(queries.chronicles),
    sessions: bound(queries.sessions),
    table: bound(queries.table),
    sheet: bound(queries.sheet),
    boxes: bound(queries.boxes),
    audit: bound(queries.audit),
    levels: bound(queries.levels),
    replay: bound(queries.replay),
    stats: bound(stats),
    timeline: bound(timeline),
    export: bound(exportTable),
    recap: bound(recap),
    feed: bound(feed),
    dicePool: bound(dicePool),
    exchange: bound(exchange),
    tokens: bound(listTokens),
    issueToken: bound(issueToken),
    revokeToken: bound(revokeToken),
    verify: ({ onProgress, ...rest } = {}) => verify(context, rest, onProgress).catch(reject),
    rebuild: ({ onProgress } = {}) => rebuild(context, onProgress).catch(reject),
    backup: bound(backup),
    restore: (file, { onProgress } = {}) => restore(context, file, onProgress).catch(reject),
    close: context.core.close,
  };
  contexts.set(ledger, context);
  return ledger;
};
