import { PanelBuilder as BarChart } from "@grafana/grafana-foundation-sdk/barchart";
import type { Builder, Dataquery } from "@grafana/grafana-foundation-sdk/cog";
import * as common from "@grafana/grafana-foundation-sdk/common";
import {
  FieldColorBuilder,
  FieldColorModeId,
  QueryVariableBuilder,
  VariableRefresh,
} from "@grafana/grafana-foundation-sdk/dashboard";
import { PanelBuilder as Stat } from "@grafana/grafana-foundation-sdk/stat";
import { PanelBuilder as Table } from "@grafana/grafana-foundation-sdk/table";
import { PanelBuilder as Trend } from "@grafana/grafana-foundation-sdk/trend";

// The kinds of panel that the boards use, each from a title and a query. A board is 24 columns wide.

/** As grafana/provisioning/ declares it. */
const MIRROR = { type: "grafana-postgresql-datasource", uid: "vitae" };

const oneLine = (sql: string): string => sql.replace(/\s+/g, " ");

/** The SDK has no builder for PostgreSQL's queries. */
const query = (sql: string): Builder<Dataquery> => ({
  build: () => ({
    refId: "A",
    editorMode: "code",
    format: "table",
    rawQuery: true,
    rawSql: oneLine(sql),
    _implementsDataqueryVariant: () => undefined,
  }),
});

const legend = () =>
  new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom);

const palette = () => new FieldColorBuilder().mode(FieldColorModeId.PaletteClassic);

export const variable = (name: string, label: string, sql: string) =>
  new QueryVariableBuilder(name)
    .label(label)
    .datasource(MIRROR)
    .query(oneLine(sql))
    .refresh(VariableRefresh.OnDashboardLoad)
    .allowCustomValue(false);

/** One row of numbers. */
export const figures = (title: string, sql: string) =>
  new Stat()
    .title(title)
    .datasource(MIRROR)
    .withTarget(query(sql))
    .span(24)
    .height(4)
    .colorMode(common.BigValueColorMode.None)
    .graphMode(common.BigValueGraphMode.None)
    .textMode(common.BigValueTextMode.ValueAndName)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(["lastNotNull"]));

/** The first column, which is text, names each group of bars. */
export const bars = (title: string, sql: string) =>
  new BarChart()
    .title(title)
    .datasource(MIRROR)
    .withTarget(query(sql))
    .span(12)
    .height(8)
    .decimals(0)
    .colorScheme(palette())
    .legend(legend());

export const stackedBars = (title: string, sql: string) => bars(title, sql).stacking(common.StackingMode.Normal);

export const ranking = (title: string, sql: string) =>
  bars(title, sql).span(8).orientation(common.VizOrientation.Horizontal);

/** The first column is a number that rises. */
export const steps = (title: string, sql: string) =>
  new Trend()
    .title(title)
    .datasource(MIRROR)
    .withTarget(query(sql))
    .span(12)
    .height(8)
    .min(0)
    .decimals(0)
    .fillOpacity(40)
    .lineInterpolation(common.LineInterpolation.StepAfter)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal))
    .colorScheme(palette())
    .legend(legend());

export const table = (title: string, sql: string) =>
  new Table().title(title).datasource(MIRROR).withTarget(query(sql)).span(24).height(8);
