import * as c from "../../domain/codec.ts";
import { Name, EntryRef } from "../../domain/commands.ts";
import type { EventOf } from "../../domain/events.ts";
import { idOf } from "../../domain/ids.ts";
import { doubledIn } from "../../projections/lineage.ts";
import { compareViews } from "../../projections/engine/compare.ts";
import { finishedErasures } from "../../store/erasures.ts";
import { canonical, sha256 } from "../../store/hash.ts";
import type { EventLog } from "../../store/log.ts";
import { partOf, readPages } from "../../store/read.ts";
import { characterStream, chronicleStream, ownerOf, RESTORE_STREAM } from "../../store/streams.ts";
import { isSalted } from "../../store/texts.ts";
import { breathe } from "../../store/timers.ts";
import { upcast } from "../../store/upcast.ts";
import { erasure } from "../../wording/erasure.ts";
import { say } from "../../wording/ledger.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { lossText, missingText, TELL_THE_OWNER } from "../../wording/losses.ts";
import { countedTwice } from "../../wording/notices.ts";
import { joined } from "../../wording/text.ts";
import { mayEnter, mustBeOwner, mustRunTheGame } from "../access/caller.ts";
import { sealingOf, type WholeHead } from "../commands/seal.ts";
import { redecide, Redecision } from "../debug/redecide.ts";
import { ErasureWatch } from "../erasure/attestation.ts";
import { decoded, Halt } from "../failure.ts";
import { sealTyped } from "../proofs/lines.ts";
import type { Context } from "../queries/scope.ts";
import { ChainCheck, Flaw } from "./chain-check.ts";
import { findLosses } from "./losses.ts";
import type { OnProgress } from "./progress.ts";
import { RestoreWatch } from "./restores.ts";
import { Unfinished, UnfinishedWatch } from "./unfinished.ts";

/** `views: false` checks the chains and seals alone, which is several times quicker. `redecide` checks the rules too. */
export const verifyFields = { seal: Name, views: c.boolean, redecide: c.boolean };
const VerifyOptions = c.shape({}, { ...verifyFields, chronicle: Name });
export type VerifyOptions = c.TypeOf<typeof VerifyOptions>;

export const Verification = c.named(
  "Verification",
  c.shape({
    ok: c.boolean,
    events: c.integer,
    entries: c.integer,
    streams: c.integer,
    seals: c.integer,
    /** The session whose seal was given. */
    sealed: c.nullable(c.shape({ chronicle: c.string, session: c.integer })),
    viewsChecked: c.boolean,
    /** How many events of earlier formats had text erased, and so are checked against that erasure's entry. */
    attested: c.integer,
    /** Work across characters that has stopped half-way. It is no fault: the log is sound, and it can be finished. */
    unfinished: c.list(Unfinished),
    /** Forms of one entry that stand side by side, as version 2 allowed. It is no fault, and is sought with the views. */
    countedTwice: c.list(c.shape({ chronicle: c.string, entries: c.list(EntryRef), detail: c.string })),
    /** Null unless it was asked for and the log is sound. Any difference makes `ok` false. */
    redecided: c.nullable(Redecision),
    fault: c.nullable(
      c.shape({
        chronicle: c.nullable(c.string),
        character: c.nullable(c.string),
        entry: c.nullable(c.integer),
        detail: c.string,
      }),
    ),
  }),
);
export type Verification = c.TypeOf<typeof Verification>;

/** The chains are sound up to here, so a head that differs means that its whole chain was recomputed. */
const checkHeads = async (
  log: EventLog,
  chains: ChainCheck,
  chronicle: string,
  ended: EventOf<"SessionEnded">,
  digestOf: (heads: WholeHead[]) => string,
) => {
  const found: WholeHead[] = [];
  for (const { character, revision, hash } of ended.heads) {
    const stream = characterStream(chronicle, character);
    const tip = chains.tips.get(stream);
    const [head] = tip && tip.revision >= revision ? await log.readStream(stream, revision, 1) : [];
    if (!head) throw new Flaw(stream, (tip?.entries ?? 0) + 1, maintenance.cutOff(ended.number));
    if (!head.hash.startsWith(hash))
      throw new Flaw(stream, upcast(head).envelope.entry, maintenance.rewritten(ended.number));
    found.push({ character, revision, hash: head.hash });
  }
  if (digestOf(found) !== ended.digest) {
    throw new Flaw(chronicleStream(chronicle), null, maintenance.rewritten(ended.number));
  }
};

/** Only the owner is told where the copy is, and of other chronicles. */
const mustHaveLostNothing = async ({ core, caller }: Context, only: string | null): Promise<void> => {
  for (const loss of await findLosses(core)) {
    const missing = loss.chronicles.filter(({ chronicle }) => only === null || chronicle === only);
    if (missing.length === 0) continue;
    const told = caller.role === "owner" ? lossText(loss, false) : joined([missingText(missing), TELL_THE_OWNER], " ");
    throw new Flaw(null, null, told);
  }
};

/** Checks the hash chains, every recorded seal and a given one, then the views. It stops at the first fault. */
export const verify = async (context: Context, input: unknown = {}, onProgress?: OnProgress): Promise<Verification> => {
  const { core, caller, lang } = context;
  const options = decoded(VerifyOptions, input);
  const only = options.chronicle === undefined ? null : idOf(options.chronicle);
  if (only === null) mustBeOwner(caller);
  else if (!mayEnter(caller, only)) throw new Halt("forbidden", say.forbidden);
  mustRunTheGame(caller);
  const seal = options.seal === undefined ? undefined : sealTyped(options.seal);
  if (seal === null) throw new Halt("invalid", maintenance.badSeal);

  const restores = new RestoreWatch();
  const erasures = new ErasureWatch();
  const halfDone = new UnfinishedWatch();
  const chains = new ChainCheck((chronicle, entry) => halfDone.see(chronicle, entry));
  const found: { seals: number; sealed: Verification["sealed"]; viewsChecked: boolean } = {
    seals: 0,
    sealed: null,
    viewsChecked: false,
  };
  const latestSeals = new Map<string, string>();
  const checkChains = async (): Promise<void> => {
    await mustHaveLostNothing(context, only);
    if (only !== null && (await core.restores.load(RESTORE_STREAM)).state.has(only)) {
      throw new Halt("unavailable", say.restoring(only));
    }
    for await (const page of readPages(only === null ? core.log : partOf(core.log, chronicleStream(only)))) {
      for (const stored of page) {
        const event = chains.check(stored);
        restores.see(stored);
        erasures.see(stored, event);
        if (event?.type !== "SessionEnded") continue;
        const chronicle = ownerOf(stored.stream)?.chronicle ?? "";
        await checkHeads(core.log, chains, chronicle, event, (heads) =>
          isSalted(stored) ? sealingOf(heads, latestSeals.get(chronicle) ?? null).digest : sha256(canonical(heads)),
        );
        latestSeals.set(chronicle, stored.hash);
        found.seals++;
        if (stored.hash === seal) found.sealed = { chronicle, session: event.number };
      }
      onProgress?.({ step: "check", done: chains.events });
      await breathe();
    }
    chains.end();
    erasures.end();
    for (const hash of await finishedErasures(core.log)) erasures.recorded.delete(hash);
    restores.mustBeFinished();
    if (seal !== undefined && !found.sealed) throw new Flaw(null, null, maintenance.unknownSeal);
    if (only !== null && chains.events === 0) throw new Halt("not-found", say.noChronicle(only));
  };
  const checkViews = async (): Promise<void> => {
    const difference = await compareViews(core.views, core.log, only, (done) =>
      onProgress?.({ step: "project", done }),
    );
    found.viewsChecked = true;
    if (!difference) return;
    const { table, stream, entry } = difference;
    const named = stream !== null && mayEnter(caller, ownerOf(stream)?.chronicle ?? "");
    throw new Flaw(named ? stream : null, named ? entry : null, maintenance.viewsDiffer(table));
  };

  const flaw = await checkChains()
    .then(options.views === false ? null : checkViews)
    .then(() => null)
    .catch((error: unknown) => {
      if (error instanceof Flaw) return error;
      throw error;
    });
  const owner = flaw?.stream ? ownerOf(flaw.stream) : null;
  const redecided = options.redecide && !flaw ? await redecide(context, only, onProgress) : null;
  const doubled = found.viewsChecked && !flaw ? await core.views.read((db) => doubledIn(db, only)) : [];
  return {
    ok: flaw === null && !redecided?.differing,
    redecided,
    events: chains.events,
    entries: chains.entries,
    streams: [...chains.tips.values()].filter((tip) => tip.owner).length,
    ...found,
    attested: erasures.attested,
    unfinished: [
      ...halfDone.list(lang),
      ...[...new Set(flaw ? [] : erasures.recorded.values())].map((chronicle) => ({
        chronicle,
        detail: erasure.unfinished(chronicle)[lang],
      })),
    ],
    countedTwice: doubled.map(({ chronicle, forms }) => ({
      chronicle,
      entries: forms,
      detail: countedTwice(chronicle, forms)[lang],
    })),
    fault: flaw && {
      chronicle: owner?.chronicle ?? null,
      character: owner?.character ?? null,
      entry: flaw.entry,
      detail: flaw.detail[lang],
    },
  };
};
