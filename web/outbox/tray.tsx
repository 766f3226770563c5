import { useEffect } from "preact/hooks";
import { outbox as words } from "../../wording/web/outbox.ts";
import { Button } from "../kit/button.tsx";
import { Fold } from "../kit/form.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { isNarrow } from "../state/screen.ts";
import { ActionNotice, needsReading } from "./action-notice.tsx";
import { type Action, isPending } from "./outbox.ts";

const RECORDED_MS = 3000;
/** More would cover the table. */
const MOST_SHOWN = { phone: 1, laptop: 3 };

const isRoutine = ({ status }: Action): boolean => status.state === "recorded" && !needsReading(status);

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
  const done = others.filter(({ status }) => status.state === "refused" || status.state === "recorded");
  // A question holds up all the rest. Then come the latest answers, and what waits, in its order.
  const asked = others.filter(({ status }) => status.state === "asking");
  const shown = [...new Set([...asked, ...done.toReversed(), ...others.filter(isPending), ...others])].slice(
    0,
    MOST_SHOWN[isNarrow.value ? "phone" : "laptop"],
  );
  const folded = others.filter((action) => !shown.includes(action));
  const lastRefused = others.findLast(({ status }) => status.state === "refused");
  const noticeOf = (action: Action) => <ActionNotice key={action.id} action={action} brief={action !== lastRefused} />;
  const count = (state: string): number => folded.filter(({ status }) => status.state === state).length;
  // The tray grows upwards, so what comes and goes by itself is on top, and moves no button.
  return !latest && others.length === 0 ? null : (
    <section class="outbox" aria-label={t(words.title)} tabIndex={0}>
      {latest && noticeOf(latest)}
      {others.filter((action) => shown.includes(action)).map(noticeOf)}
      {folded.length > 0 && (
        <Fold title={t(words.more(folded.length, count("sending"), count("refused")))}>
          {done.length > 1 && (
            <Button onClick={() => done.forEach(({ id }) => outbox.dismiss(id))}>{t(words.closeAll)}</Button>
          )}
          {folded.map(noticeOf)}
        </Fold>
      )}
    </section>
  );
};
