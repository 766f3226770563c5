import { useEffect } from "preact/hooks";
import { outbox as words } from "../../wording/web/outbox.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { ActionNotice, needsReading } from "./action-notice.tsx";
import type { Action } from "./outbox.ts";

const RECORDED_MS = 4000;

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

  const shown = actions.filter(
    (action) => (action === latest || !isRoutine(action)) && !outbox.shownInPlace.value.includes(action.id),
  );
  return shown.length === 0 ? null : (
    <section class="outbox" aria-label={t(words.title)} tabIndex={0}>
      {shown.map((action) => (
        <ActionNotice key={action.id} action={action} />
      ))}
    </section>
  );
};
