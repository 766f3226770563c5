import type { FactSource, Later } from "../../domain/actions/fact-source.ts";
import type { Need } from "../../domain/actions/facts.ts";
import { latestFor } from "../../domain/actions/undo.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command } from "../../domain/commands.ts";
import { LIMITS } from "../../domain/limits.ts";
import { latestSealAt, unsealedCharacters } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { charactersBefore, latestAction } from "../../projections/queries/actions.ts";
import { countCharacters } from "../../projections/queries/roster.ts";
import { chronicleStream } from "../../store/streams.ts";
import { runsTheGame } from "../access/caller.ts";
import { within } from "../queries/scope.ts";
import { goesBy } from "./address.ts";
import { type LoadedCharacters, readEach } from "./loaded-characters.ts";
import type { Job } from "./job.ts";
import type { PendingRegistration } from "./pending-registrations.ts";
import { RetconFacts } from "./retcon-facts.ts";
import { sealingOf } from "./seal.ts";

// Fetches what a plan asks for. The views only say where things are: which characters there are, and which entries
// make up an action. Whatever a decision reads comes from the log.

const BURST = 64;

/** Far from the limit the views may lag; near it they must not. Servers that race for the last place may both win. */
const roomFor = async ({ core, chronicle }: Job, pending: PendingRegistration | undefined): Promise<number> => {
  const room = (db: Db): number => LIMITS.characters - countCharacters(db, chronicle);
  if (pending) {
    const { ahead, turn } = pending;
    if ((core.views.peek(room) ?? 0) > LIMITS.characters / 2 && ahead < BURST) return 1;
    if ((await core.views.read(room)) > ahead) return 1;
    // Some of those ahead may be in the count already, or be refused.
    await turn;
  }
  return core.views.read(room);
};

interface Asking {
  readonly job: Job;
  readonly cast: LoadedCharacters;
  readonly chronicle: Chronicle;
  readonly command: Command;
  /** For a registration that runs beside others. */
  readonly pending: (() => PendingRegistration) | undefined;
}

const supply = async (
  { job, cast, chronicle, command, pending }: Asking,
  retcon: () => RetconFacts,
  need: Need,
): Later => {
  switch (need.need) {
    case "characters":
      await cast.supply(need.wanted);
      return {};
    case "spot":
      return command.type === "Retcon" ? retcon().spot(command, chronicle) : null;
    case "course":
      return retcon().course(need.character);
    case "everyone":
      return {
        everyone: await within(job, job.chronicle, (db, scope) =>
          charactersBefore(db, scope, chronicle.unfinishedNight?.night),
        ),
      };
    case "room":
      return { room: await roomFor(job, pending?.()) };
    case "latest": {
      const latest = await within(job, job.chronicle, (db, scope) =>
        latestAction(db, scope, latestFor(command, job.intent.actor)),
      );
      // An entry that the views had not seen may be a later action.
      const seen = await readEach(
        [...new Map(latest?.entries.map(({ character, head }) => [character, head]))],
        async ([character, head]) => (await cast.load(character)).head.entry === head,
      );
      return seen.every(Boolean) ? { latest } : null;
    }
    case "sealing": {
      const [unsealed, sealAt] = await within(
        job,
        job.chronicle,
        (db, scope) => [unsealedCharacters(db, scope), latestSealAt(db, scope)] as const,
      );
      const heads = await readEach(unsealed, async (character) => {
        const { revision, hash } = (await cast.load(character)).head;
        return hash === null ? [] : [{ character, revision, hash }];
      });
      const [previous] =
        sealAt === undefined ? [] : await job.core.log.readStream(chronicleStream(job.chronicle), sealAt, 1);
      return { sealing: sealingOf(heads.flat(), previous?.hash ?? null) };
    }
  }
};

export const logSource = (asking: Asking): FactSource<Later> => {
  const { job, cast, chronicle } = asking;
  let retcon: RetconFacts | undefined;
  return {
    facts: {
      chronicle,
      actor: job.intent.actor,
      mendsAny: runsTheGame(job.caller),
      plays: job.caller.characters,
      cast: cast.known,
      goesBy: (name) => goesBy(job, name),
    },
    supply: (need) => supply(asking, () => (retcon ??= new RetconFacts(job, cast)), need),
  };
};
