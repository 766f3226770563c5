import { histories } from "../../wording/web/histories.ts";
import { chooseMended, useMended } from "../state/history-view.ts";
import { t } from "../state/language.ts";
import { Choice } from "./fields.tsx";

/** The one switch between the two histories. Wherever it is shown, it sets the same choice. */
export const HistorySwitch = () => {
  const mended = useMended();
  return (
    <div class="history-switch">
      <Choice
        label={t(histories.choice)}
        options={[
          ["mended", t(histories.mended)],
          ["recorded", t(histories.recorded)],
        ]}
        value={mended ? "mended" : "recorded"}
        onChange={(chosen) => chooseMended(chosen === "mended")}
      />
      <p class="hint">{t(mended ? histories.mendedHint : histories.recordedHint)}</p>
    </div>
  );
};

/** On something that the other history tells otherwise. */
export const DiffersMark = () => (
  <span class="tag gold">{t(useMended() ? histories.differs : histories.mendedSince)}</span>
);

export const ApproximateMark = () => (
  <span class="tag" title={t(histories.approximateHint)}>
    {t(histories.approximate)}
  </span>
);
