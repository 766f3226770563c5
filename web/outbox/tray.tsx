import { useEffect } from "preact/hooks";
import { outbox as words } from "../../wording/web/outbox.ts";
import { Fold } from "../kit/form.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { ActionNotice, needsReading } from "./action-notice.tsx";
import type { Action } from "./outbox.ts";

const RECORDED_MS = 3000;
/** More would cover a phone's table during a cut. */
const MOST_WAITING = 2;

const isRoutine = ({ status }: Action): boolean => status.state === "recorded" && !needsReading(status.answer);

/** Every action that is not yet dealt with. Of those that were simply recorded, the latest shows for a moment. */
export const Tray = () => {
  const { outbox } = useChronicle();
  const actions = outbox.actions.value;
  const routine = actions.filter(isRoutine);
  const latest = routine.at(-1);
  useEffect(() => {
    const timer = setTimeout(() => routine.forEach(({ id }) => outbox.dismiss(id)), RECORDED_MS);
    return () => clearTimeout(timer);
  }, [latest?.id, routine.length]);

  const others = actions.filter((action) => !isRoutine(action) && !outbox.shownInPlace.value.includes(action.id));
  const folded = others.filter(({ status }) => status.state === "sending").slice(MOST_WAITING);
  const lastRefused = others.findLast(({ status }) => status.state === "refused");
  const noticeOf = (action: Action) => <ActionNotice key={action.id} action={action} brief={action !== lastRefused} />;
  // The tray grows upwards, so what comes and goes by itself is on top, and moves no button.
  return !latest && others.length === 0 ? null : (
    <section class="outbox" aria-label={t(words.title)} tabIndex={0}>
      {latest && noticeOf(latest)}
      {others.filter((action) => !folded.includes(action)).map(noticeOf)}
      {folded.length > 0 && <Fold title={t(words.moreWaiting(folded.length))}>{folded.map(noticeOf)}</Fold>}
    </section>
  );
};
