import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { delays, sized } from "../../faults/harness.ts";
import { startLoad } from "./load.ts";
import { ownServer, patiently, poolerFor, standbyOf, urlOn } from "./servers.ts";
import { wireTo } from "./wire.ts";

const TIMES = sized(1, 5);

/** Each fault strikes a load that is running, which must then go on. */
const withstands = async (load, faults, times = TIMES) => {
  for (const [nth, delay] of delays(times, 200).entries()) {
    for (const fault of Object.values(faults)) {
      await sleep(delay);
      await fault(nth % 2);
      await load.goesOn();
    }
  }
  const tally = await load.finish();
  if (TIMES > 1) console.log(`${Object.keys(faults).join("; ")}, ${times} times: ${JSON.stringify(tally)}`);
  return tally;
};

/** The new server refuses to start until the system has cleared the old one's processes away. */
const killAndRestart = (server) => (server.kill(), patiently(server.start));

/** The next transaction to add an event sleeps after that, for longer than another will wait for the lock. */
const STALL = `
  CREATE SEQUENCE stalls MAXVALUE 1000000 START 2;
  GRANT USAGE ON stalls TO PUBLIC;
  CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN IF nextval('stalls') = 1 THEN PERFORM pg_sleep(3); END IF; RETURN NULL; END $$;
  CREATE TRIGGER stall AFTER INSERT ON vitae_log.events FOR EACH ROW EXECUTE FUNCTION stall()`;

describe(
  "on PostgreSQL, nothing answered is lost, doubled or torn, and no reader skips an entry",
  { timeout: sized(300_000, 1_800_000) },
  () => {
    it("through kills, cuts, silences and stalls", async () => {
      const server = await ownServer();
      const wires = [await wireTo(server.port), await wireTo(server.port)];
      const load = await startLoad(
        wires.map(({ port }) => urlOn(port)),
        urlOn(server.port),
      );
      await server.sql(STALL, "log");
      const sleepers = () => server.sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");

      await withstands(load, {
        "kill -9 of a ledger whose commit has landed": async (at) => {
          await wires[at].spoil("silent after the commit");
          await load.killServer(at);
        },
        "kill -9 of PostgreSQL": () => killAndRestart(server),
        "cuts during a commit": async (at) => {
          for (const mishap of ["cut before the commit", "cut after the commit"]) await wires[at].spoil(mishap);
        },
        // Play must go on before any of these is let go, so none of them can have kept the lock.
        "connections that hang, and a client that stalls": async (at) => {
          const letGo = await Promise.all([
            wires[at].spoil("silent before the commit"),
            wires[at].spoil("silent after the commit"),
            wires[1 - at].spoil("stalled inside its statement"),
          ]);
          await load.goesOn();
          for (const each of letGo) each();
        },
        "a transaction that stalls": async () => {
          await server.sql("SELECT setval('stalls', 1, false)", "log");
          await patiently(async () => expect(await sleepers()).toBe("1"));
          await patiently(async () => expect(await sleepers()).toBe("0"));
        },
      });
    });

    it.each(Array.from({ length: sized(1, 5) }))("through the promotion of a synchronous standby", async () => {
      const primary = await ownServer();
      const standby = await standbyOf(primary, "sync");
      const wire = await wireTo(primary.port);
      const direct = urlOn(standby.port, primary.port);
      const load = await startLoad([urlOn(wire.port, standby.port), direct], direct);
      // So at least one commit is under way as the primary dies, and must be settled on the other host.
      const promote = () => wire.spoil("silent after the commit").then(primary.kill).then(standby.promote);
      await withstands(load, { "a promotion": promote }, 1);
    });

    it("behind pgbouncer in transaction mode, through kills", async () => {
      const server = await ownServer();
      const url = urlOn(await poolerFor(server));
      const load = await startLoad([url, url]);
      await withstands(load, {
        "kill -9 of a ledger": load.killServer,
        "kill -9 of PostgreSQL": () => killAndRestart(server),
      });
    });
  },
);
