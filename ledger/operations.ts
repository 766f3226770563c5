import type { CharacterCommand } from "../domain/commands.ts";
import { byName } from "../projections/sight/characters.ts";
import { idOf } from "../domain/ids.ts";
import type { Db } from "../store/sql.ts";
import type { AppendText } from "../store/shelf.ts";
import { say } from "../wording/ledger.ts";
import { type Caller } from "./access/caller.ts";
import * as seats from "./access/seats.ts";
import { idsAtTable } from "./access/table.ts";
import {
  authenticator,
  callerOf,
  changeToken,
  issueOwnerToken,
  issueToken,
  listTokens,
  revokeToken,
} from "./access/tokens.ts";
import type { Answer, CharacterAnswer } from "./commands/answer.ts";
import { execute } from "./commands/execute.ts";
import { finishOpenActions } from "./commands/finish.ts";
import { diff } from "./debug/diff.ts";
import { refusals } from "./debug/refusals.ts";
import { script } from "./debug/script.ts";
import { whatIf } from "./debug/what-if.ts";
import { erase } from "./erasure/erase.ts";
import { errorIn, failingIn, Halt, orHalt, type Refusable } from "./failure.ts";
import type { Source } from "./import/source.ts";
import type { ExecuteOptions, LongWork } from "./ledger.ts";
import type { ArchiveFile } from "./maintenance/archive.ts";
import { backup, type BackupOptions } from "./maintenance/backup.ts";
import { acceptLosses, losses, lostEntries } from "./maintenance/losses.ts";
import { restoreLost } from "./maintenance/lost/put-back.ts";
import { rebuild } from "./maintenance/rebuild.ts";
import { restore, type RestoreOptions } from "./maintenance/restore.ts";
import { failedBackups, safety } from "./maintenance/safety.ts";
import { verify } from "./maintenance/verify.ts";
import { proof } from "./proofs/proof.ts";
import { dicePool, exchange } from "./queries/aids.ts";
import { exportTable } from "./queries/exports.ts";
import { feed } from "./queries/feed.ts";
import * as queries from "./queries/queries.ts";
import { recap } from "./queries/recap.ts";
import { type Context, memberByPrefix, within } from "./queries/scope.ts";
import { fillSqlite } from "./queries/sqlite-export.ts";
import { stats, statsTable, timeline } from "./queries/stats.ts";
import type { Batch } from "./subscriptions/batch.ts";
import { subscribe, type SubscribeOptions } from "./subscriptions/subscribe.ts";
import { offload } from "./offload.ts";
import type { UnderWay } from "./under-way.ts";

const CLOSED = say.unavailable("the ledger is closed");

/** Loaded when it is used, so that a hit from the command line starts quickly. */
const importer = () => import("./import/import.ts");

/** Ways to make an operation of a handler. */
export const edgeOf = (context: Context, underWay: UnderWay) => {
  /** The ledger's edge: a call counts until it ends, and whatever stopped it becomes a `LedgerError`. */
  const call = <Result>(work: () => Promise<Result>): Promise<Result> =>
    (underWay.draining ? Promise.reject(new Halt("unavailable", CLOSED)) : underWay.run(work)).catch(
      failingIn(context.lang),
    );

  const bound =
    <Args extends unknown[], Result>(work: (context: Context, ...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      call(() => offload(context, work, ...args));

  /** For a handler whose refusal is a value. */
  const refusable =
    <Args extends unknown[], Result>(work: (context: Context, ...args: Args) => Promise<Refusable<Result>>) =>
    (...args: Args): Promise<Result> =>
      call(async () => orHalt(await offload(context, work, ...args)));

  return { call, bound, refusable };
};

/**
 * All that one caller can ask of the ledger. Each operation decodes its own input and checks the caller's role.
 * Those that `Ledger` declares are public; the rest serve the ways in, and may change.
 */
export const operationsOf = (context: Context, underWay: UnderWay) => {
  const { core, lang } = context;

  const { call, bound, refusable } = edgeOf(context, underWay);

  function run(command: CharacterCommand, options?: ExecuteOptions): Promise<CharacterAnswer>;
  function run(command: unknown, options?: ExecuteOptions): Promise<Answer>;
  function run(command: unknown, options?: ExecuteOptions): Promise<Answer> {
    return underWay.draining
      ? Promise.resolve({ ok: false, code: "unavailable", detail: CLOSED[lang] })
      : underWay.run(() => execute(context, command, options?.dryRun === true));
  }

  return {
    execute: run,

    chronicles: bound(queries.chronicles),
    chronicle: bound(queries.chronicle),
    /** The id of the character that a name, or the start of one, means. */
    characterId: (chronicle: string, name: string): Promise<string> =>
      call(() => within(context, chronicle, (db, scope) => memberByPrefix(db, byName(scope), name).id)),
    sessions: bound(queries.sessions),
    fights: bound(queries.fights),
    scene: bound(queries.scene),
    table: bound(queries.table),
    opponents: bound(queries.opponents),
    sheet: bound(queries.sheet),
    boxes: bound(queries.boxes),
    audit: bound(queries.audit),
    levels: bound(queries.levels),
    replay: bound(queries.replay),
    pageAsJson: bound(queries.pageAsJson),
    stats: bound(stats),
    statsTable: bound(statsTable),
    timeline: bound(timeline),
    export: bound(exportTable),
    /** Fills an empty database with the tables of `export`. */
    exportInto: (chronicle: string, copy: Db) => call(() => fillSqlite(context, chronicle, copy)),
    recap: bound(recap),
    feed: bound(feed),
    subscribe: (name: string, handle: (batch: Batch) => unknown, options?: SubscribeOptions) =>
      underWay.draining
        ? Promise.reject(errorIn(lang, { code: "unavailable", detail: CLOSED }))
        : subscribe(context, underWay, name, handle, options),
    diff: bound(diff),
    whatIf: refusable(whatIf),
    refusals: refusable(refusals),
    script: refusable(script),
    dicePool: bound(dicePool),
    exchange: bound(exchange),

    callerOf: bound(callerOf),
    /** As `callerOf`, for a server whose settings may give an owner's token in place of the stored one. */
    authenticator: (ownerToken: string | undefined) => {
      const authenticate = authenticator(core, ownerToken);
      return (token: string): Promise<Caller | null> => call(() => authenticate(token));
    },
    tokens: bound(listTokens),
    issueToken: refusable(issueToken),
    issueOwnerToken: refusable(issueOwnerToken),
    changeToken: refusable(changeToken),
    revokeToken: refusable(revokeToken),

    issueLinkCode: refusable(seats.issueLinkCode),
    linkChannel: refusable(seats.linkChannel),
    unlinkChannel: refusable(seats.unlinkChannel),
    giveSeat: refusable(seats.giveSeat),
    revokeSeat: refusable(seats.revokeSeat),
    discordTable: bound(seats.discordTable),
    seatIn: bound(seats.seatIn),

    /** Rejects if `import` would refuse this caller or this chronicle, whatever the file. */
    checkImport: (chronicle: string) => call(async () => (await idsAtTable(context, chronicle)).chronicle),
    import: (chronicle: string, source: Source, { onProgress, ...options }: LongWork = {}) =>
      call(async () => {
        const report = orHalt(await (await importer()).importFrom(context, chronicle, source, options, onProgress));
        if (report.ok && !report.dryRun) core.backups.touch(idOf(chronicle), report.sessionsEnded.length > 0);
        return report;
      }),

    verify: ({ onProgress, ...options }: LongWork & { readonly chronicle?: string } = {}) =>
      call(() => offload(context, verify, options, onProgress)),
    proof: bound(proof),
    erase: bound(erase),
    losses: bound(losses),
    lostEntries: bound(lostEntries),
    restoreLost: bound(restoreLost),
    acceptLosses: bound(acceptLosses),
    rebuild: ({ onProgress }: LongWork = {}) => call(() => rebuild(context, onProgress)),
    writeArchive: (append: AppendText, options?: BackupOptions) => call(() => backup(context, append, options)),
    restoreArchive: (file: ArchiveFile, { onProgress, ...options }: RestoreOptions & LongWork = {}) =>
      call(() => restore(context, file, options, onProgress)),
    safety: bound(safety),
    failedBackups: bound(failedBackups),

    /** The data folder. */
    data: core.folder.pathOf(),
    /** Resolves once the log has answered and the views are level with it. */
    ready: (): Promise<unknown> => call(() => core.views.catchUp()),
    /** How many entries the views held when this process last looked. */
    projected: (): number => core.views.seq,
    /** Keeps the views level with every writer from now on, as a server must, and finishes any action left open. */
    follow: (onStalled: (error: unknown) => void): void => {
      core.views.on("stalled", onStalled);
      core.follow();
      core.backups.watch();
      call(() => finishOpenActions(core)).catch(onStalled);
      core.views.wake();
    },
  };
};

export type Operations = ReturnType<typeof operationsOf>;
