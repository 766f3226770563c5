import type { AuditRow } from "../../projections/queries/entries.ts";
import { sight } from "../../wording/sight.ts";
import { t } from "../state/language.ts";

/** An entry's notes, and the Storyteller's mark on text that players cannot read. */
export const Remarks = ({
  row: { note, secret, withheld },
}: {
  row: Pick<AuditRow, "note" | "secret" | "withheld">;
}) => (
  <>
    {note && <p class="entry-note">{note}</p>}
    {secret && (
      <p class="entry-note">
        <span class="tag">{t(sight.secret)}</span> {secret}
      </p>
    )}
    {withheld && (
      <p>
        <span class="tag status">{t(sight.withheld(withheld))}</span>
      </p>
    )}
  </>
);
