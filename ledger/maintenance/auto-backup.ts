import * as E from "fp-ts/lib/Either.js";
import { parse } from "fp-ts/lib/Json.js";
import pLimit from "p-limit";
import * as c from "../../domain/codec.ts";
import { listChronicles } from "../../projections/chronicles.ts";
import { copiesIn } from "../../projections/engine/lost.ts";
import { sinceBackup } from "../../projections/queries/since-backup.ts";
import { SCHEMA } from "../../store/envelope.ts";
import { chronicleStream } from "../../store/streams.ts";
import { background } from "../../store/timers.ts";
import { OWNER } from "../access/caller.ts";
import type { Core } from "../core.ts";
import { type Erased, eraseFromBackups } from "../erasure/backups.ts";
import { Halt } from "../failure.ts";
import { offload } from "../offload.ts";
import { Base, isOfEarlierFormat, shelve, worthKeeping } from "./shelved.ts";

/** How long an entry may go without a backup where no session ends. Under a day, so that play at the same hour counts. */
const A_DAY_MS = 20 * 3_600_000;

const LOOK_MS = { afterSession: 300, afterEntry: 60_000, always: 3_600_000 };

/** After backups have been made, the next wait this many times as long, so that a large chronicle's leave the machine to its table. */
const REST = 10;

/** A chronicle's latest backup. `seq` and `hash` are of the last entry that it surely holds, and `files` are this ledger's own. */
const Made = c.shape({
  at: c.string,
  schema: c.integer,
  seq: c.integer,
  hash: c.string,
  base: Base,
  files: c.list(c.string),
});
type Made = c.TypeOf<typeof Made>;

const FAILURES = "backup-failures";
const madeOf = (chronicle: string): string => `backed-up/of-${chronicle}.json`;
const failureOf = (chronicle: string): string => `${FAILURES}/of-${chronicle}.txt`;

/** Backs a chronicle up when a session has ended, a day has passed or the format has changed. No command waits for it. */
export class AutoBackup {
  readonly #core: () => Core;
  readonly #inTurn = pLimit(1);
  readonly #touched = new Set<string>();
  /** For a failure that could not be written down either. */
  readonly #failures = new Map<string, string>();
  #next: { readonly timer: ReturnType<typeof setTimeout>; readonly ms: number } | undefined;
  #restsUntil = 0;
  #watching: ReturnType<typeof setInterval> | undefined;

  constructor(core: () => Core) {
    this.#core = core;
  }

  /** Says that a chronicle was written to. */
  touch(chronicle: string, mayHaveEndedSession: boolean): void {
    if (!this.#core().shelf) return;
    this.#touched.add(chronicle);
    const ms = mayHaveEndedSession ? LOOK_MS.afterSession : LOOK_MS.afterEntry;
    if (this.#next && this.#next.ms <= ms) return;
    clearTimeout(this.#next?.timer);
    this.#next = { ms, timer: background(setTimeout(() => this.#whenRested(), ms)) };
  }

  #whenRested(): void {
    const ms = this.#restsUntil - performance.now();
    if (ms > 0) this.#next = { ms: 0, timer: background(setTimeout(() => this.#whenRested(), Math.min(ms, 1000))) };
    else void this.settle();
  }

  /** Looks at every chronicle, now and from time to time, as a server must. */
  watch(): void {
    if (this.#watching !== undefined || !this.#core().shelf) return;
    const touchAll = async (): Promise<void> => {
      const all = await this.#core()
        .views.read(listChronicles)
        .catch(() => []);
      if (this.#watching !== undefined) for (const { chronicle } of all) this.touch(chronicle, true);
    };
    this.#watching = setInterval(() => void touchAll(), LOOK_MS.always);
    background(this.#watching);
    void touchAll();
  }

  /** Makes the backups that are due. It never rejects. */
  settle(): Promise<void> {
    clearTimeout(this.#next?.timer);
    this.#next = undefined;
    const chronicles = [...this.#touched];
    this.#touched.clear();
    return this.#inTurn(async () => {
      const started = performance.now();
      this.#restsUntil = Infinity;
      for (const chronicle of chronicles) await this.#look(chronicle).catch(() => undefined);
      this.#restsUntil = performance.now() + REST * (performance.now() - started);
    });
  }

  close(): Promise<void> {
    clearInterval(this.#watching);
    this.#watching = undefined;
    return this.settle();
  }

  /** Takes erased text out of a chronicle's backups, and the log by `fromLog`, while no backup is being made. */
  erase(chronicle: string, erased: Erased, fromLog: () => Promise<void>): Promise<void> {
    const core = this.#core();
    return this.#inTurn(async () => {
      const outdated = await eraseFromBackups(core, chronicle, erased);
      await fromLog();
      const since = outdated.length > 0 && (await core.views.read((db) => sinceBackup(db, chronicle, null)));
      if (since) await this.#make(chronicle, await this.latest(chronicle), since.last, "whole");
      for (const name of outdated) await core.shelf?.remove(name);
    });
  }

  async latest(chronicle: string): Promise<Made | null> {
    const made = E.toUnion(parse((await this.#core().folder.documents.read(madeOf(chronicle))) ?? ""));
    return Made.is(made) ? made : null;
  }

  /** By chronicle, why its latest backup failed. */
  async failures(): Promise<Map<string, string>> {
    const { documents } = this.#core().folder;
    const failures = new Map(this.#failures);
    for (const name of await documents.list(FAILURES)) {
      const [, chronicle] = /^of-(.+)\.txt$/.exec(name) ?? [];
      if (chronicle !== undefined) failures.set(chronicle, (await documents.read(failureOf(chronicle))) ?? "");
    }
    return failures;
  }

  /** If the views or the log cannot say whether a backup is due, the next look asks again. */
  async #look(chronicle: string): Promise<void> {
    const core = this.#core();
    const { documents } = core.folder;
    const made = await this.latest(chronicle);
    const since = await core.views.read((db) => sinceBackup(db, chronicle, made));
    if (!since) return;
    const [first] = made?.schema === SCHEMA ? [] : await core.log.readStream(chronicleStream(chronicle), 0, 1);
    const upgraded = first !== undefined && isOfEarlierFormat(first);
    if (!upgraded && !since.endedSession && Date.now() - Date.parse(since.oldestAt) < A_DAY_MS) return;
    try {
      await this.#make(chronicle, made, since.last, upgraded ? "upgraded" : "next");
      this.#failures.delete(chronicle);
      await documents.remove(failureOf(chronicle));
    } catch (error) {
      const cause = error instanceof Halt ? error.failure.detail.en : String(error).replace(/^\w*Error: /, "");
      await documents.write(failureOf(chronicle), cause).catch(() => this.#failures.set(chronicle, cause));
    }
  }

  async #make(
    chronicle: string,
    made: Made | null,
    last: Pick<Made, "seq" | "hash">,
    kind: "next" | "upgraded" | "whole",
  ) {
    const core = this.#core();
    const context = { core, caller: OWNER, lang: "en" } as const;
    const after = kind === "whole" ? null : (made?.base ?? null);
    const { file, base } = await offload(context, shelve, chronicle, after, kind === "upgraded");
    const all = [...new Set([...(made?.files ?? []), file])];
    // While the log lacks entries, an older backup may be the better one.
    const files = (await copiesIn(core.folder)).every(({ resolved }) => resolved) ? worthKeeping(all) : all;
    const now: Made = { at: new Date().toISOString(), schema: SCHEMA, ...last, base, files };
    await core.folder.documents.write(madeOf(chronicle), JSON.stringify(now));
    for (const name of all) if (!files.includes(name)) await core.shelf?.remove(name);
  }
}
