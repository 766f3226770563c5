import pg from "pg";
import { startPostgres } from "../../test/postgres/cluster.js";
import { httpRate } from "../http.js";
import { compare, EVENTS, figure, filled, folder, report, VITAE, vitae } from "../kit.js";

export default async () => {
  const data = filled(EVENTS);
  const postgres = await startPostgres();
  const url = postgres.url("vitae_mirror");
  try {
    // One round each, since they are long.
    const rebuild = vitae("rebuild", "--data", data);
    const { seconds, mb } = vitae("mirror", "--once", "--npcs", "--postgres", url, "--data", data);
    const terms = { inverse: true, atLeast: 0.5, mb, against: "rebuild" };
    report(`A first mirror, ${figure(EVENTS, " events")}`, [[seconds], [rebuild.seconds]], " s", terms);

    // The server's writing of those rows to disk must not fall on the next row.
    const admin = new pg.Client(postgres.url("postgres"));
    await admin.connect();
    await admin.query("CHECKPOINT").finally(() => admin.end());

    const rate = (...flags) => httpRate([VITAE, "serve", "--port", "0", "--data", folder(), ...flags]);
    const { on, off } = await compare({ on: () => rate("--postgres", url), off: () => rate() });
    report("Commands over HTTP with a mirror", [on, off], "/s", { atLeast: 0.9, against: "without" });
  } finally {
    await postgres.remove();
  }
};
