import { startPostgres } from "../../test/postgres/cluster.js";
import { feedDelays } from "../http.js";
import { compare, folder, installEmmett, report, scaled, task, VITAE } from "../kit.js";

const p99 = (figures) => figures.toSorted((a, b) => a - b)[Math.ceil(0.99 * figures.length) - 1];

export default async () => {
  installEmmett();
  const postgres = await startPostgres();
  let made = 0;
  const database = async () => {
    await postgres.sql(`CREATE DATABASE run_${++made}`);
    // Writing an earlier run's rows to disk must not fall on this one.
    await postgres.sql("CHECKPOINT");
    return postgres.url("postgres", `run_${made}`);
  };
  try {
    for (const [callers, chronicles, atLeast, work] of [
      [1, scaled(2), 1.5, "On PostgreSQL, one at a time"],
      [32, scaled(8), 4, "On PostgreSQL, 32 callers"],
    ]) {
      const rate = (contender) => async () =>
        task("commands", folder(), contender, callers, chronicles, await database());
      const { ours, emmett, bare } = await compare({
        ours: rate("ledgerOnPostgres"),
        emmett: rate("emmettOnPostgres"),
        bare: rate("barePostgres"),
      });
      report(work, [ours, emmett], "/s", { atLeast, against: "Emmett" });
      report(work, [ours, bare], "/s", { atLeast: 0.5, against: "bare inserts" });
    }

    const url = await database();
    const server = () => [VITAE, "serve", "--port", "0", "--data", folder(), "--postgres-log", url];
    const [same, other] = await feedDelays([server(), server()], scaled(400, 100));
    const terms = { atMost: 5, against: "on the same" };
    report("p99 from an answer to another server's feed", [[p99(other)], [p99(same)]], " ms", terms);
  } finally {
    await postgres.remove();
  }
};
