import * as E from "fp-ts/lib/Either.js";
import type { Course, Spot, Supposing } from "../../domain/actions/course.ts";
import type { Later } from "../../domain/actions/fact-source.ts";
import { isChronicleEvent } from "../../domain/actions/marks.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import { LIMITS } from "../../domain/limits.ts";
import { type Decision, refuse } from "../../domain/refusal.ts";
import { courseAt, spotOf } from "../../projections/queries/course.ts";
import { streamOf } from "../../projections/queries/points.ts";
import { chronicleStream } from "../../store/streams.ts";
import { lastSeqOf, memberOf, within } from "../queries/scope.ts";
import type { Job } from "./job.ts";
import type { LoadedCharacters } from "./loaded-characters.ts";

const tooFarBack = (entries: number): Decision<never> =>
  refuse({ code: "invalid", reason: "tooFarBack", entries, limit: LIMITS.retconSpan });

/** A retcon's facts. The views say which entries stand and where, and each is read from the log. */
export class RetconFacts {
  readonly #job: Job;
  readonly #cast: LoadedCharacters;
  readonly #courses = new Map<string, Decision<Course>>();
  #first = 0;
  #entries = 0;

  constructor(job: Job, cast: LoadedCharacters) {
    this.#job = job;
    this.#cast = cast;
  }

  async spot(request: Supposing, chronicle: Chronicle): Later {
    const job = this.#job;
    const found = await within(job, job.chronicle, (db, scope) =>
      streamOf(db, scope.key).entry === chronicle.entry
        ? spotOf(db, scope, memberOf(db, scope, request.character), request, lastSeqOf(db, scope, request.until))
        : null,
    );
    if (!found || E.isLeft(found)) return found && { spot: found };
    const { before, own, ...spot } = found.right;
    [this.#first, this.#entries] = [spot.first, own.length];
    if (own.length > LIMITS.retconSpan) return { spot: tooFarBack(own.length) };

    const [{ chronicles }, stream] = [job.core, chronicleStream(job.chronicle)];
    const { head } = await chronicles.load(stream);
    const since = own.length === 0 ? [] : await chronicles.since(stream, head, before + 1, before + own.length);
    const whole: Spot = {
      ...spot,
      chronicle: (await chronicles.at(stream, before)).state,
      own: own.map(({ place, entry, undone }, nth) => ({
        place,
        entry,
        undone: undone === 1,
        events: since[nth]?.events.filter(isChronicleEvent) ?? [],
      })),
    };
    return { spot: E.right(whole) };
  }

  async course(character: string): Later {
    const [job, cast] = [this.#job, this.#cast];
    const { head } = await cast.load(character);
    const found = await within(job, job.chronicle, (db, scope) => {
      const member = memberOf(db, scope, character);
      return member.entry === head.entry ? courseAt(db, member, this.#first) : null;
    });
    if (!found) return null;
    const { start, standing } = found;
    this.#entries += head.entry - start;
    if (this.#entries > LIMITS.retconSpan) return { courses: this.#courses.set(character, tooFarBack(this.#entries)) };

    await cast.supply([{ character, entries: { from: start, to: head.entry } }]);
    const read = cast.known.get(character)?.entries;
    const course: Course = {
      start: (await job.core.characters.at(cast.streamOf(character), start)).state,
      standing: standing.flatMap((placed) => {
        const recorded = read?.get(placed.entry);
        return recorded ? { ...recorded, ...placed, character } : [];
      }),
    };
    return { courses: this.#courses.set(character, E.right(course)) };
  }
}
