import type { ComponentChildren } from "preact";
import { dashboard } from "../../wording/web/dashboard.ts";
import { DownloadButton } from "../kit/download.tsx";
import { Fold } from "../kit/form.tsx";
import { Grid } from "../kit/grid.tsx";
import { t } from "../state/language.ts";
import type { Query } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { Chart, type Drawing } from "./chart.tsx";

interface FigureProps {
  readonly title: string;
  /** A fuller title, for where the heading above is out of earshot. */
  readonly label?: string;
  /** Tags beside the title. */
  readonly marks?: ComponentChildren;
  readonly report: string;
  readonly query: Query;
  readonly drawing: Drawing;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly ComponentChildren[])[];
}

/** A chart, with its figures as a table for those who cannot see it, and as a download. */
export const Figure = ({ title, label = title, marks, report, query, drawing, columns, rows }: FigureProps) => {
  const { reader, chronicle } = useChronicle();
  return (
    <section class="panel" aria-label={label}>
      <div class="panel-head">
        <h3>{title}</h3>
        <DownloadButton
          path={`${reader.root}/stats/${report}`}
          query={{ ...query, format: "csv" }}
          file={`${[chronicle, query.character, report].filter(Boolean).join("-")}.csv`}
          label={t(dashboard.csvOf(label))}
        >
          CSV
        </DownloadButton>
      </div>
      {marks && <p class="history-marks">{marks}</p>}
      {rows.length === 0 ? (
        <p class="empty-note">{t(dashboard.nothing)}</p>
      ) : (
        <>
          <Chart drawing={drawing} label={label} />
          <Fold title={t(dashboard.figures)}>
            <Grid label={label} columns={columns} rows={rows} />
          </Fold>
        </>
      )}
    </section>
  );
};
