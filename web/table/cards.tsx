import type { ComponentChildren } from "preact";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { Scene } from "../../projections/queries/scene.ts";
import { table } from "../../wording/web/table.ts";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { inScene } from "../state/scene.ts";
import { isNarrow } from "../state/screen.ts";
import { Card } from "./card.tsx";
import { Row } from "./row.tsx";

/** With more at the table, a laptop's cards lay their tracks on their side. */
const MOST_TALL = 4;

interface CardsProps {
  readonly sheets: readonly Sheet[];
  readonly scene?: Scene;
  readonly marked?: string;
  readonly actions?: (sheet: Sheet, brief: boolean) => ComponentChildren;
  /** With it, a group shows even while it is empty. */
  readonly adder?: (npc: boolean) => ComponentChildren;
}

/** Everyone's cards, with the NPCs apart and a player's own first. */
export const Cards = ({ sheets, scene, marked, actions, adder }: CardsProps) => {
  const { me } = useChronicle();
  const own = ({ character }: Sheet): number => Number(me.characters.includes(character));
  return (
    <>
      {[false, true].map((npc) => {
        const group = sheets.filter((sheet) => sheet.npc === npc).sort((a, b) => own(b) - own(a));
        const title = t(npc ? table.npcs : table.coterie);
        return (
          (group.length > 0 || adder) && (
            <section key={npc} aria-label={title}>
              <div class="ruled">
                <h2>{title}</h2>
                {adder?.(npc)}
              </div>
              <div class={sheets.length > MOST_TALL ? "cards dense" : "cards"}>
                {group.map((sheet) => {
                  const props = { sheet, now: inScene(scene, sheet.character), marked: sheet.character === marked };
                  return isNarrow.value ? (
                    <Row key={sheet.character} {...props} actions={(brief) => actions?.(sheet, brief)} />
                  ) : (
                    <Card key={sheet.character} {...props}>
                      {actions?.(sheet, false)}
                    </Card>
                  );
                })}
              </div>
            </section>
          )
        );
      })}
    </>
  );
};
