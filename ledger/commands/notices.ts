import { blowOf, ECHO, echoOf, type Notice } from "../../domain/actions/notices.ts";
import type { ActionPlan } from "../../domain/actions/plan.ts";
import type { DecidedStep } from "../../domain/actions/step.ts";
import type { Character } from "../../domain/character/state.ts";
import { idOf } from "../../domain/ids.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { namesakeOf } from "../../projections/queries/roster.ts";
import { failureOf } from "../failure.ts";
import type { LoadedCharacters } from "./loaded-characters.ts";
import type { Job } from "./job.ts";
import type { Loaded } from "./repository.ts";

// Finds the facts for a plan's notices, before it is written.

/** Whether the log is worth reading for another actor's like hit. Memory nearly always says that it is not. */
const mayHaveEcho = ({ head, recent }: Loaded<Character>, blow: string, actor: string, since: string): boolean => {
  if (head.recordedAt < since) return false;
  for (let back = 1; back <= Math.min(ECHO.entries, head.entry); back++) {
    const entry = recent.at(-back);
    if (!entry) return true;
    if (entry.recordedAt < since) return false;
    if (entry.gist === blow && entry.actor !== actor) return true;
  }
  return false;
};

const duplicatesOf = async (job: Job, cast: LoadedCharacters, step: DecidedStep): Promise<Notice[]> => {
  const { order, events } = step;
  const blow = order.type === "ApplyDamage" && !order.movedFrom && !order.carried ? blowOf(events) : undefined;
  if (blow === undefined) return [];
  const { character } = order;
  const { actor } = job.intent;
  const loaded = await cast.load(character);
  const since = new Date(Date.now() - ECHO.ms).toISOString();
  if (!mayHaveEcho(loaded, blow, actor, since)) return [];
  return echoOf(step, await cast.entries(character, loaded.head.entry - ECHO.entries + 1), actor, since);
};

/** Only a rename waits for the views, and it goes ahead without them. They may lag, so the log has the last word. */
const namesakesOf = async ({ core, chronicle }: Job, cast: LoadedCharacters, step: DecidedStep): Promise<Notice[]> => {
  const { character } = step.order;
  const { name } = step.after.profile;
  if (name === step.before.profile.name) return [];
  const find = (db: Db) => namesakeOf(db, chronicle, name, character);
  const other =
    step.before.entry === 0
      ? core.views.peek(find)
      : await core.views.read(find).catch((error: unknown) => void failureOf(error));
  if (other === undefined) return [];
  const { profile } = (await cast.load(other)).state;
  return idOf(profile.name) === idOf(name) && !profile.retired ? [{ code: "same-name", name, character, other }] : [];
};

export const noticesFor = async (job: Job, cast: LoadedCharacters, plan: ActionPlan): Promise<Notice[]> => {
  const notices: Notice[] = [];
  for (const step of plan.steps) {
    const { type } = step.order;
    if (type === "ApplyDamage") notices.push(...(await duplicatesOf(job, cast, step)));
    if (type === "RegisterCharacter" || type === "ChangeCharacter")
      notices.push(...(await namesakesOf(job, cast, step)));
  }
  return notices;
};

/** For a name whose usual id stays with one who has been renamed. */
export const idNotice = (sent: { readonly type: string }, { steps: [step] }: ActionPlan): Notice[] =>
  sent.type === "RegisterCharacter" &&
  !("character" in sent && sent.character) &&
  step &&
  step.order.character !== idOf(step.after.profile.name)
    ? [{ code: "other-id", name: step.after.profile.name, character: step.order.character }]
    : [];
