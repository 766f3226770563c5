import type { Session } from "../../projections/chronicles.ts";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import { MAX_PAGE, type Reader } from "../client/ledger.ts";
import type { Query } from "../state/route.ts";

export const MOST_STEPS = 5 * MAX_PAGE;

/** One session, or the chronicle's latest entries, in one of the two histories. Position 0 is before the first step. */
export interface Steps {
  readonly steps: readonly ReplayStep[];
  /** The positions that the other history tells otherwise. */
  readonly differing: readonly number[];
  readonly cut: boolean;
}

const read = async (reader: Reader, query: Query, most: number): Promise<{ steps: ReplayStep[]; cut: boolean }> => {
  const steps: ReplayStep[] = [];
  let cursor: string | null = null;
  do {
    const page = await reader.steps({ ...query, limit: Math.min(MAX_PAGE, most - steps.length), cursor });
    steps.push(...page.rows);
    cursor = page.next;
  } while (cursor !== null && steps.length < most);
  return { steps, cut: cursor !== null };
};

const stepsIn = async (reader: Reader, session: Session | undefined, mended: boolean) =>
  session
    ? read(reader, { session: session.number, mended }, MOST_STEPS)
    : { steps: (await read(reader, { order: "desc", mended }, MAX_PAGE)).steps.reverse(), cut: false };

/** Only the mended steps say where the two differ, so the recorded ones are held against those. */
export const stepsOf = async (reader: Reader, session: Session | undefined, mended: boolean): Promise<Steps> => {
  const [asMended, asRecorded] = await Promise.all([
    stepsIn(reader, session, true),
    !mended && stepsIn(reader, session, false),
  ]);
  const agreed = new Set(asMended.steps.filter(({ differs }) => !differs).map(({ seq }) => seq));
  const { steps, cut } = asRecorded || asMended;
  return { steps, cut, differing: steps.flatMap(({ seq }, at) => (agreed.has(seq) ? [] : at + 1)) };
};

const placeOf = ({ place, seq }: ReplayStep): number => place ?? seq;

/** The position of the last step that stands at or before a `seq`. */
export const positionAfter = (steps: readonly ReplayStep[], seq: number): number =>
  steps.findLastIndex((step) => placeOf(step) <= seq) + 1;

/** The position of an entry or, if this history has no such step, of what stands in its place. */
export const positionOf = (steps: readonly ReplayStep[], seq: number): number =>
  steps.findIndex((step) => step.seq === seq) + 1 || positionAfter(steps, seq);

/** The moment to show the table at. An entry made after its session had ended does not take the table on to that day. */
export const momentOf = (steps: readonly ReplayStep[], position: number, session: Session | undefined): number => {
  const step = steps[position - 1];
  if (step) return Math.min(placeOf(step), session?.endedSeq ?? Infinity);
  return session?.startedSeq ?? (steps[0] ? placeOf(steps[0]) - 1 : 0);
};

/** The same as a point. As mended, several steps may share a moment, and each has a point of its own. */
export const pointOf = (
  steps: readonly ReplayStep[],
  position: number,
  session: Session | undefined,
  mended: boolean,
): string => {
  const step = steps[position - 1];
  return mended && step ? `step:${step.seq}` : `seq:${momentOf(steps, position, session)}`;
};
