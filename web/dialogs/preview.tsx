import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { preview } from "../client/commands.ts";
import type { Reason } from "../outbox/outbox.ts";
import { t } from "../state/language.ts";
import { type Queried, useLiveQuery } from "../state/query.ts";
import { useAddressee } from "../state/chronicle-context.ts";
import { SheetLine } from "../table/vitals.tsx";

const TYPING_MS = 150;

/** The ledger's words on the turn limit name a command's fields, for which this app has buttons. */
export const reasonOf = ({ code, message }: Reason, sheet: Sheet | undefined): string =>
  code === "turn-limit" && sheet?.blood ? t(table.pastLimit(sheet.blood.perTurn)) : message;

/** The server's dry run of a command, kept level with the chronicle. Null while there is no command to try. */
export const usePreview = (command: Command | null): Queried<Accepted | null> =>
  useLiveQuery(["preview", command], async () => command && preview(command), TYPING_MS);

/** What a command would leave. A move shows both characters. */
export const Preview = ({ command }: { command: Command | null }) => {
  const { data: foreseen, problem } = usePreview(command);
  const data = problem ? undefined : foreseen;
  const addressee = useAddressee(command);
  const sheets = data?.sheets ?? (data?.sheet ? [data.sheet] : []);
  return (
    <div class="preview" aria-live="polite">
      {sheets.length === 0 &&
        (problem ? reasonOf(problem, addressee) : <span class="caption">{t(forms.wouldLeave)}…</span>)}
      {sheets.map((sheet) => (
        <p>
          <span class="caption">{sheets.length > 1 ? sheet.name : t(forms.wouldLeave)}</span>
          <SheetLine sheet={sheet} />
        </p>
      ))}
      {data?.notices?.map(({ detail }) => (
        <p class="hint">{detail}</p>
      ))}
    </div>
  );
};
