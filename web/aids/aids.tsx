import { TABLE_CARD } from "../../wording/aids.ts";
import { aids } from "../../wording/web/aids.ts";
import { Dialog } from "../kit/dialog.tsx";
import { Choice } from "../kit/fields.tsx";
import { Fold, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { DicePool } from "./dice-pool.tsx";
import { Worksheet } from "./worksheet.tsx";

export const AidsDialog = (props: { character?: string; aid?: "exchange" | "pool" }) => {
  const [{ aid }, bind] = useForm({ aid: props.aid ?? "exchange" });
  return (
    <Dialog title={t(aids.title)} onClose={useChronicle().close}>
      <p class="hint">{t(aids.hint)}</p>
      <Choice
        label={t(aids.aid)}
        options={[
          ["exchange", t(aids.worksheet)],
          ["pool", t(aids.dicePool)],
        ]}
        {...bind("aid")}
      />
      {/* Both stay drawn, so that each keeps its numbers while the other is in use. */}
      <div hidden={aid !== "exchange"}>
        <Worksheet character={props.character ?? ""} />
      </div>
      <div hidden={aid !== "pool"}>
        <DicePool character={props.character ?? ""} />
      </div>
      <Fold title={t(aids.card)}>
        <ol class="steps">
          {TABLE_CARD.map((step) => (
            <li>{t(step)}</li>
          ))}
        </ol>
      </Fold>
    </Dialog>
  );
};
