import type { ChronicleRow } from "../../projections/queries/chronicle-entries.ts";
import { chronicleEntryText } from "../../wording/entries.ts";
import { history } from "../../wording/web/history.ts";
import { t, timeText } from "../state/language.ts";
import { Remarks } from "./remarks.tsx";

/** A session, a night, a turn or a change of the house rules. */
export const ChronicleEntry = ({ row }: { row: ChronicleRow }) => {
  const words = t(chronicleEntryText(row.events));
  const rules = row.type === "SetHouseRules" ? row.before?.houseRules : undefined;
  return (
    <li class="chronicle-entry entry-words">
      <p>{row.undone ? <s>{words}</s> : words}</p>
      {rules && <p class="hint">{t(history.rulesBefore(rules.aggravatedBloodCost, rules.wakingBloodCost))}</p>}
      <Remarks row={row} />
      <p class="entry-facts">
        <span>
          <time dateTime={row.occurredAt}>{timeText(row.occurredAt)}</time> {t(history.by(row.actor))}
        </span>
      </p>
    </li>
  );
};
