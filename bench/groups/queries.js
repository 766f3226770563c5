import { compare, EVENTS, figure, filled, report, task } from "../kit.js";

export default async () => {
  const { runs } = await compare({ runs: () => task("queries", filled(EVENTS), filled(EVENTS / 10)) });
  for (const [query, work] of Object.entries({
    sheet: "Sheet",
    audit: "Audit page",
    past: "Past sheet",
    stats: "Session statistics",
    span: "Statistics from one time to another",
    search: "Text search",
  })) {
    const times = [0, 1].map((ledger) => runs.map((run) => run[query][ledger]));
    report(`${work}, ${figure(EVENTS, " events")}`, times, " ms", {
      atMost: 1.5,
      against: `at ${figure(EVENTS / 10, "")}`,
    });
  }
};
