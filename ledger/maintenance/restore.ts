import * as E from "fp-ts/lib/Either.js";
import * as c from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import type { RestoreEvent } from "../../projections/restores.ts";
import { StoreError } from "../../store/log.ts";
import { RESTORE_STREAM } from "../../store/streams.ts";
import { archives } from "../../wording/archives.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { joined, type Text } from "../../wording/text.ts";
import { mustBeOwner } from "../access/caller.ts";
import { transact } from "../commands/transact.ts";
import { finishErasures } from "../erasure/finish.ts";
import { decoded, Halt, orHalt } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { type ArchiveFile, readArchive } from "./archive.ts";
import { asCopy } from "./as-copy.ts";
import { chronicleOf, compare, type Comparison, haveParted, type Reading, type Standing } from "./compare.ts";
import { partingOf } from "./parting.ts";
import type { OnProgress } from "./progress.ts";
import { project } from "./rebuild.ts";
import type { Unfinished } from "./restores.ts";

export const RestoreOptions = c.shape(
  {},
  {
    /** That one alone. */
    chronicle: Name,
    /** Where the archive and the ledger have both gone on, the archive's goes in beside the other, under another id. */
    asCopy: c.boolean,
    dryRun: c.boolean,
  },
);
export type RestoreOptions = c.TypeOf<typeof RestoreOptions>;

const Outcome = c.shape({
  chronicle: c.string,
  /** Only a dry run answers `parted`. Any other is refused. */
  outcome: c.oneOf("added", "brought-forward", "same", "older", "parted"),
  /** How many entries it gains. */
  entries: c.integer,
  detail: c.string,
});
type Outcome = c.TypeOf<typeof Outcome>;

/** What the archive holds, and what became of each chronicle. */
export const Restored = c.named(
  "Restored",
  c.shape({
    events: c.integer,
    entries: c.integer,
    chronicles: c.list(c.string),
    digest: c.string,
    outcomes: c.list(Outcome),
  }),
);
export type Restored = c.TypeOf<typeof Restored>;

/** Some of an archive's chronicles, and how they stand to the log. */
interface Part extends Comparison {
  readonly read: Reading;
}

const among =
  (read: Reading, chronicles: readonly string[]): Reading =>
  (take) =>
    read((entries, done) =>
      take(
        entries.filter(({ batch }) => chronicles.includes(chronicleOf(batch[0]))),
        done,
      ),
    );

const mark = async ({ core, caller }: Context, decide: (unfinished: Unfinished) => RestoreEvent[]): Promise<void> =>
  void orHalt(
    await transact(core.restores, RESTORE_STREAM, caller.name, { type: "Restore" }, (state) => E.right(decide(state))),
  );

/** The marks name an archive by its digest, and one chronicle of it by this. */
const keyOf = ({ summary }: Comparison, { chronicle }: Standing): string => `${summary.digest}/${chronicle}`;

const finish = (context: Context, archive: string): Promise<void> =>
  mark(context, (unfinished) =>
    [...unfinished.values()].includes(archive) ? [{ type: "RestoreFinished", archive }] : [],
  );

/** Copies in what the log lacks, between two marks. A restore that stopped has left a prefix, which is simply brought forward. */
const write = async (context: Context, part: Part, onProgress?: OnProgress): Promise<void> => {
  const { log, restores, views } = context.core;
  const { state: unfinished } = await restores.load(RESTORE_STREAM);
  const due = part.standings.filter(
    (each) => each.onlyHere === 0 && (each.onlyThere > 0 || unfinished.has(each.chronicle)),
  );
  if (due.length === 0) return;
  for (const each of due)
    await mark(context, () => [{ type: "RestoreStarted", archive: keyOf(part, each), chronicles: [each.chronicle] }]);
  try {
    // Commands learn of the marks from the views.
    await views.catchUp().catch(() => undefined);
    const read = among(
      part.read,
      due.map(({ chronicle }) => chronicle),
    );
    const written = await read(async (entries, done) => {
      const lacking = entries.filter(part.lacks);
      if (lacking.length > 0 && (await log.append(lacking)) === "conflict")
        throw new Halt("conflict", maintenance.disturbed);
      onProgress?.({ step: "write", done });
    });
    if (written.digest !== part.summary.digest) throw new Halt("conflict", maintenance.disturbed);
    for (const each of due) await finish(context, keyOf(part, each));
  } catch (error) {
    // Past the first mark, it is no longer true that nothing was written.
    throw error instanceof StoreError ? new Halt("outcome-unknown", maintenance.stopped(error.message)) : error;
  }
};

const outcomeOf = (standing: Standing): Outcome["outcome"] => {
  if (standing.onlyThere === 0) return standing.onlyHere === 0 ? "same" : "older";
  if (standing.onlyHere > 0) return "parted";
  return standing.shared === 0 ? "added" : "brought-forward";
};

/**
 * Checks the whole archive, then adds the chronicles that are missing and brings forward those of which it is a later copy.
 * Meanwhile they answer `unavailable`, and running it again carries on from where it stopped.
 */
export const restore = async (
  context: Context,
  file: ArchiveFile,
  input: unknown = {},
  onProgress?: OnProgress,
): Promise<Restored> => {
  const { core, lang } = context;
  mustBeOwner(context.caller);
  const options = decoded(RestoreOptions, input);
  const only = options.chronicle === undefined ? undefined : idOf(options.chronicle);
  const survey = async (read: Reading): Promise<Part> => ({
    read,
    ...(await compare(core.log, read, (done) => onProgress?.({ step: "check", done }))),
  });
  const all: Reading = (take) => readArchive(file, take);
  const whole = await survey(only === undefined ? all : among(all, [only]));
  if (only !== undefined && whole.standings.length === 0)
    throw new Halt("not-found", archives.notInArchive(only, whole.summary.chronicles));

  const parts = [whole];
  const told: { standing: Standing; detail: Text }[] = [];
  const tell = (standing: Standing): void => {
    const outcome = outcomeOf(standing);
    if (outcome !== "parted") told.push({ standing, detail: archives.outcome[outcome](standing) });
  };
  for (const standing of whole.standings) {
    tell(standing);
    // A command slipped in while this very archive was being restored. What is there is whole, and can be played on.
    if (!options.dryRun && standing.onlyHere > 0) await finish(context, keyOf(whole, standing));
    if (!haveParted(standing)) continue;
    if (!options.asCopy) told.push({ standing, detail: await partingOf(all, whole, standing) });
    for (let nth = 1; options.asCopy; nth++) {
      const copy = await survey(asCopy(core.log, among(all, [standing.chronicle]), nth));
      if (copy.standings.some(haveParted)) continue;
      parts.push(copy);
      copy.standings.forEach(tell);
      break;
    }
  }

  const parted = told.filter(({ standing }) => haveParted(standing));
  if (!options.dryRun) {
    if (parted.length > 0) {
      const code = parted.every(({ standing }) => standing.shared === 0) ? "already-exists" : "conflict";
      throw new Halt(code, joined([...parted.map(({ detail }) => detail), archives.nothingWritten], " "));
    }
    for (const part of parts) await write(context, part, onProgress);
    for (const { standing } of told) await finishErasures(core, standing.chronicle);
    // The campaign is whole by now, and views that fail here are made by the next query.
    await project(context, "catchUp", onProgress).catch(() => undefined);
  }
  const outcomes = told.map(({ standing, detail }) => ({
    chronicle: standing.chronicle,
    outcome: outcomeOf(standing),
    entries: standing.onlyHere === 0 ? standing.onlyThere : 0,
    detail: detail[lang],
  }));
  return { ...whole.summary, outcomes };
};
