import { HEALTH, sight } from "../../wording/sight.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";

/** Those of whom the reader has rough sight. */
export const Opponents = () => {
  const { opponents } = useChronicle();
  if (opponents.length === 0) return null;
  return (
    <section aria-label={t(sight.opponents)}>
      <div class="ruled">
        <h2>{t(sight.opponents)}</h2>
      </div>
      <ul class="opponents" aria-live="polite">
        {opponents.map(({ name, health }) => (
          <li class={health}>
            <b>{name}</b> <span>{t(HEALTH[health])}</span>
          </li>
        ))}
      </ul>
    </section>
  );
};
