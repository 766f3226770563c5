import type { CommandOf } from "../../domain/commands.ts";
import type { WhatIf, WhatIfRequest } from "../../ledger/debug/what-if.ts";
import { debugging } from "../../wording/web/debug.ts";
import { CommandForm } from "../dialogs/command-form.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { type Queried, useLiveQuery, useSteady } from "../state/query.ts";
import { Outcome } from "./outcome.tsx";

const TYPING_MS = 250;

export const useWhatIf = (request: WhatIfRequest | null): Queried<WhatIf | null> => {
  const { reader } = useChronicle();
  return useSteady(useLiveQuery(["what if", request], async () => request && reader.whatIf(request), TYPING_MS));
};

/** The what-if as mended of a change, and whether that bears on any later entry. */
export const useConsequences = (request: WhatIfRequest | null) => {
  const query = useWhatIf(request && { ...request, mended: true });
  const bears = query.data?.differences.some(({ outcome }) => outcome !== "changed" && outcome !== "left-out");
  return { query, bears: bears === true };
};

interface RetconProps {
  readonly request: Omit<CommandOf<"Retcon">, "type" | "chronicle">;
  /** The what-if of that request. */
  readonly found: Queried<WhatIf | null>;
  readonly onAccepted: () => void;
}

/** Shows a what-if as mended, and records it. It is refused if anything has been entered since that was worked out. */
export const RetconForm = ({ request, found: { data, fresh }, onAccepted }: RetconProps) => {
  const { chronicle } = useChronicle();
  const command = { type: "Retcon", chronicle, ...request, expectedAction: data?.latestAction ?? undefined } as const;
  return (
    data && (
      <CommandForm command={fresh ? command : null} submit={t(debugging.carry)} onAccepted={onAccepted}>
        <Outcome found={data} mended />
        <p class="hint">{t(debugging.carryHint)}</p>
      </CommandForm>
    )
  );
};

/** The second way to make a change that bears on later entries. */
export const CarryForward = (props: RetconProps) => (
  <section class="carry" aria-label={t(debugging.bears)}>
    <h3>{t(debugging.bears)}</h3>
    <RetconForm {...props} />
  </section>
);
