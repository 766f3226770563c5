import type { ComponentChildren } from "preact";
import type { Sheet } from "../../domain/character/sheet.ts";
import { changesText, debug } from "../../wording/debug.ts";
import { entryText } from "../../wording/entries.ts";
import type { Text } from "../../wording/text.ts";
import { history } from "../../wording/web/history.ts";
import { Loaded } from "../kit/notice.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { useMended } from "../state/history-view.ts";
import { t } from "../state/language.ts";
import { useLiveQuery, useSteady } from "../state/query.ts";
import { SheetLine } from "../table/vitals.tsx";

const PAUSE_MS = 100;

/** Two things to compare: beside each other, or one over the other on a phone. */
export const Sides = ({ sides }: { sides: readonly (readonly [Text, ComponentChildren])[] }) => (
  <dl class="sides">
    {sides.map(([label, side]) => (
      <div>
        <dt>{t(label)}</dt>
        <dd>{side}</dd>
      </div>
    ))}
  </dl>
);

interface SheetChangeProps {
  name: string;
  changes: Parameters<typeof changesText>[0];
  from: readonly [Text, Sheet | null];
  to: readonly [Text, Sheet | null];
}

/** One character's two sheets, under a line that says how they differ. */
export const SheetChange = ({ name, changes, from, to }: SheetChangeProps) => (
  <>
    <p>
      <b>{name}</b> {t(changesText(changes, "→"))}
    </p>
    <Sides
      sides={[from, to].map(([label, sheet]) => [label, sheet ? <SheetLine sheet={sheet} /> : t(debug.notRegistered)])}
    />
  </>
);

/** What changed on each sheet from one point to another, in the chosen history, and by which entries. */
export const Changes = ({ from, to }: { from: string; to: string }) => {
  const { reader, nameOf } = useChronicle();
  const asked = { from, to, mended: useMended() };
  const query = useSteady(useLiveQuery(["diff", asked], () => reader.diff(asked), PAUSE_MS));
  return (
    <Loaded query={query}>
      {(diffs) => (
        <ul class="comparisons">
          {diffs.length === 0 && <li class="hint">{t(debug.nothingBetween)}</li>}
          {diffs.map(({ character, before, after, changes, count, entries }) => (
            <li key={character}>
              <SheetChange
                name={nameOf(character)}
                changes={changes}
                from={[history.before, before]}
                to={[history.after, after]}
              />
              {count > entries.length && <p class="hint">{t(debug.earlierEntries(count - entries.length))}</p>}
              {entries.map(({ entry, events }) => (
                <p class="hint">
                  #{entry} {t(entryText(events, nameOf))}
                </p>
              ))}
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
};
