import { actionAt, type ChronicleRecord, isChronicleEvent } from "../../domain/actions/marks.ts";
import type { Notice } from "../../domain/actions/notices.ts";
import type { ActionPlan } from "../../domain/actions/plan.ts";
import { sheetOf } from "../../domain/character/sheet.ts";
import type { Character } from "../../domain/character/state.ts";
import { applyChronicleEntry, type Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command } from "../../domain/commands.ts";
import { type CharacterEvent, type ChronicleEvent, findEvent } from "../../domain/events.ts";
import { findSession, summaryOf } from "../../projections/chronicles.ts";
import { tableAt } from "../../projections/queries/sheets.ts";
import type { Entry } from "../../store/entry.ts";
import { say } from "../../wording/ledger.ts";
import { noticeText } from "../../wording/notices.ts";
import { failureOf } from "../failure.ts";
import { within } from "../queries/scope.ts";
import type { AnswerBody } from "./answer.ts";
import type { Job } from "./job.ts";
import { seenAnswer } from "./seen-answer.ts";

export interface Written {
  readonly character: string;
  readonly events: readonly CharacterEvent[];
  readonly after: Character;
}

/** What an action did, whether just now, on an earlier sending or only in a dry run. */
export interface Done {
  readonly action: string;
  readonly events: readonly ChronicleEvent[];
  /** As the action left it, where it has events of its own. */
  readonly chronicle?: Chronicle;
  readonly seal?: string;
  readonly steps: readonly Written[];
  readonly reverses?: string;
}

export const sealIn = ({ events, stored }: Entry<ChronicleRecord>): string | undefined =>
  stored[events.findIndex(({ type }) => type === "SessionEnded")]?.hash;

/** The events as they were stored, which is how a retry will read them. */
interface Stored {
  readonly start?: Entry<ChronicleRecord>;
  readonly steps: readonly (readonly CharacterEvent[])[];
}

export const doneAs = (plan: ActionPlan, before: Chronicle, stored?: Stored): Done => {
  const [only] = plan.shared ? [] : plan.steps;
  return {
    action: only ? actionAt(only.order.character, only.after.entry) : actionAt(null, before.entry + 1),
    events: stored?.start?.events.filter(isChronicleEvent) ?? plan.events,
    chronicle: plan.events.length > 0 ? applyChronicleEntry(before, plan.events) : undefined,
    seal: stored?.start && sealIn(stored.start),
    steps: plan.steps.map(({ order, events, after }, nth) => ({
      character: order.character,
      events: stored?.steps[nth] ?? events,
      after,
    })),
    reverses: plan.reverses,
  };
};

const who = ({ character, after }: Written) => ({ character, name: after.profile.name });

/** What the Storyteller should not go home without knowing. */
const looseEnds = (job: Job, session: number): Promise<Partial<AnswerBody>> =>
  within(job, job.chronicle, (db, scope) => {
    const seq = findSession(db, scope, session)?.endedSeq ?? null;
    const everyone = tableAt(db, scope, seq === null ? null : { seq }, true);
    const sheets = everyone.filter(({ retired }) => !retired);
    return {
      openCases: everyone.flatMap(({ character, name, openCases }) =>
        openCases.map(({ options, ...open }) => ({ character, name, ...open })),
      ),
      ignoringPain: sheets.filter((sheet) => sheet.ignoringPain).map(({ character, name }) => ({ character, name })),
      statuses: sheets.flatMap(({ character, name, statuses }) =>
        statuses.map((status) => ({ character, name, status })),
      ),
    };
  });

/** The session has ended by now, so views that fail only shorten the answer. */
const withoutLooseEnds = ({ lang }: Job, error: unknown): Partial<AnswerBody> => {
  failureOf(error);
  return { warning: say.partialAnswer[lang] };
};

/** An undo has one sheet to show if it concerns one character, or one hit that changes hands. */
const isOfOne = ([first, ...rest]: readonly Written[]): boolean =>
  rest.length === 0 || (rest.length === 1 && findEvent(first?.events ?? [], "EntryReverted")?.movedTo !== undefined);

/** Two steps of one action may have the same thing to tell. */
const wordedOnce = (notices: readonly Notice[], { lang }: Job) =>
  Array.from(new Map(notices.map((notice) => [noticeText(notice)[lang], notice.code])), ([detail, code]) => ({
    code,
    detail,
  }));

export const answerTo = async (
  job: Job,
  command: Command,
  { houseRules }: Chronicle,
  done: Done,
  all: readonly Notice[],
): Promise<AnswerBody> => {
  const { action, chronicle, seal, reverses } = done;
  const lastOfEach = new Map(done.steps.map((step) => [step.character, step]));
  const whole = {
    steps: done.steps,
    sheets: [...lastOfEach].map(([character, { after }]) => sheetOf({ chronicle: job.chronicle, character }, after)),
    notices: all,
  };
  const { steps, sheets, notices } = job.caller.npcs ? whole : await seenAnswer(job, command, houseRules, whole);
  const answer: AnswerBody = {
    action,
    events: [...done.events, ...steps.flatMap(({ events }) => events)],
    ...(notices.length > 0 && { notices: wordedOnce(notices, job) }),
  };
  if ("character" in command && steps.length === 1 && !("to" in command) && command.type !== "Retcon") {
    // Nearly every command ends here, and assigning is several times quicker than spreading.
    return Object.assign(answer, { sheet: sheets[0] });
  }

  const ended = findEvent(done.events, "SessionEnded");
  const isUndo = command.type === "UndoLatest" || command.type === "RedoLatest";
  const sheet =
    "character" in command
      ? (sheets.find(({ character }) => character === command.character) ?? sheets[0])
      : isUndo && isOfOne(steps) && sheets[0];
  return {
    ...answer,
    ...(sheet && { sheet }),
    ...(chronicle && done.events.length > 0 && { chronicle: summaryOf(job.chronicle, chronicle) }),
    ...((steps.length > 0 || command.type === "StartNight") && {
      sheets,
      entries: steps.map((step) => ({ ...who(step), entry: step.after.entry, events: step.events })),
    }),
    ...(seal !== undefined && { seal }),
    ...(reverses !== undefined && { reverses }),
    ...(ended && (await looseEnds(job, ended.number).catch((error: unknown) => withoutLooseEnds(job, error)))),
  };
};
