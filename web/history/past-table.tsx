import type { Sheet } from "../../domain/character/sheet.ts";
import { history } from "../../wording/web/history.ts";
import { Fold } from "../kit/form.tsx";
import { ApproximateMark, DiffersMark, HistorySwitch } from "../kit/history-switch.tsx";
import { Loaded } from "../kit/notice.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { useMended } from "../state/history-view.ts";
import { t } from "../state/language.ts";
import { useLiveQuery, useSteady } from "../state/query.ts";
import { Cards } from "../table/cards.tsx";

const PAUSE_MS = 15;

/** A sheet without the numbers of its entries, which a mend changes even where it leaves the same boxes. */
const looksOf = (sheet: Sheet | undefined): string | undefined =>
  JSON.stringify(sheet, (key, value: unknown) => (key === "entry" || key === "case" ? undefined : value));

const Marks = ({ sheet, other }: { sheet: Sheet; other: readonly Sheet[] }) => {
  const differs = looksOf(sheet) !== looksOf(other.find(({ character }) => character === sheet.character));
  return (
    differs && (
      <p class="history-marks">
        <DiffersMark /> {sheet.approximate && <ApproximateMark />}
      </p>
    )
  );
};

/** The table at a point, in the chosen history, with a mark on each sheet that the other tells otherwise. */
export const PastTable = ({ at, marked }: { at: string; marked?: string }) => {
  const { reader } = useChronicle();
  const mended = useMended();
  const both = () => Promise.all([reader.table({ at }), reader.table({ at, mended: true })]);
  const query = useSteady(useLiveQuery(["both tables at", at], both, PAUSE_MS));
  return (
    <div class="past" aria-busy={!query.fresh}>
      <Loaded query={query}>
        {([asRecorded, asMended]) => (
          <Cards
            sheets={mended ? asMended : asRecorded}
            marked={marked}
            actions={(sheet) => <Marks sheet={sheet} other={mended ? asRecorded : asMended} />}
          />
        )}
      </Loaded>
    </div>
  );
};

/** The table at one entry, however old, asked for only once it is opened. */
export const TableThen = ({ seq, character }: { seq: number; character: string }) => (
  <div class="at-moment">
    <Fold title={t(history.tableThen)}>
      <HistorySwitch />
      <PastTable at={`seq:${seq}`} marked={character} />
    </Fold>
  </div>
);
