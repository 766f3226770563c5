import type { Accepted } from "../../api/ledger/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { forms } from "../../wording/web/forms.ts";
import { preview } from "../client/commands.ts";
import { t } from "../state/language.ts";
import { type Queried, useQuery } from "../state/query.ts";
import { useSeat } from "../state/seat.ts";
import { SheetLine } from "../table/standing.tsx";

const TYPING_MS = 150;

/** The server's dry run of a command, kept level with the chronicle. Null while there is no command to try. */
export const usePreview = (command: Command | null): Queried<Accepted | null> =>
  useQuery([command, useSeat().version], async () => command && preview(command), TYPING_MS);

/** What a command would leave. A move shows both characters. */
export const Preview = ({ command }: { command: Command | null }) => {
  const { data, problem } = usePreview(command);
  const sheets = data?.sheets ?? (data?.sheet ? [data.sheet] : []);
  return (
    <div class="preview" aria-live="polite">
      {sheets.length === 0 && (problem?.message ?? <span class="caption">{t(forms.wouldLeave)}…</span>)}
      {sheets.map((sheet) => (
        <p>
          <span class="caption">{sheets.length > 1 ? sheet.name : t(forms.wouldLeave)}</span>
          <SheetLine sheet={sheet} />
        </p>
      ))}
    </div>
  );
};
