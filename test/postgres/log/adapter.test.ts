import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { describe, expect, it, onTestFinished } from "vitest";
import { postgresAt } from "../../../store/postgres/postgres-log.ts";
import { batch, put } from "../../support/batches.ts";
import { freePort, PASSWORD } from "../cluster.js";
import { patiently, query, urlOn } from "./servers.ts";
import { wireTo } from "./wire.ts";

const { VITAE_TEST_POSTGRES: URL_OF_LOG, VITAE_TEST_POSTGRES_ADMIN: ADMIN } = process.env;
const PORT = Number(new URL(URL_OF_LOG).port);
const as = (role, database) => ADMIN.replace("//postgres:", `//${role}:`).replace(/\w+$/, database);

const fresh = () => `n${randomUUID().slice(0, 8)}`;

const connect = (url = URL_OF_LOG, options = { namespace: fresh() }) => {
  const opened = postgresAt(url, options);
  onTestFinished(() => opened.log.close());
  return opened;
};

const textsIn = async (log) => (await log.readAll(null, 100)).map(({ data }) => JSON.parse(data).text);
const note = (log, text) => put(log, batch(`vitae/${text}`, 0, text));

/** A database of the role vitae_log's, for settings that would disturb the other tests. */
const database = async (clauses = "") => {
  const name = fresh();
  await query(ADMIN, `CREATE DATABASE ${name} OWNER vitae_log ${clauses}`);
  return name;
};

describe("a connection to PostgreSQL", () => {
  it.each(["cut before the commit", "cut after the commit", "silent before the commit", "silent after the commit"])(
    "that is %s still gives a certain answer, and one copy",
    async (mishap) => {
      const wire = await wireTo(PORT);
      const { log } = connect(urlOn(wire.port), { namespace: fresh(), attemptMs: 1500, patienceMs: 60_000 });
      const spoilt = wire.spoil(mishap);
      const answers = await Promise.all([note(log, "a"), put(log, batch("vitae/b", 1, "stale")), note(log, "c")]);
      expect(answers).toEqual(["appended", "conflict", "appended"]);
      (await spoilt)();
      await note(log, "d");
      expect(await textsIn(log)).toEqual(["a", "c", "d"]);
    },
  );

  it("says that the outcome is unknown if every try is cut", async () => {
    const wire = await wireTo(PORT);
    const { log } = connect(urlOn(wire.port), { namespace: fresh(), patienceMs: 0 });
    for (const mishap of ["cut after the commit", "cut before the commit"]) void wire.spoil(mishap);
    await expect(note(log, "a")).rejects.toMatchObject({ failure: "outcome-unknown" });
    expect(await textsIn(log)).toEqual(["a"]);
  });

  it("says that nothing was written while another holds the lock, and reads meanwhile", async () => {
    const namespace = fresh();
    const { log } = connect(URL_OF_LOG, { namespace, attemptMs: 4000, patienceMs: 0 });
    await note(log, "a");
    const holder = new pg.Client(URL_OF_LOG);
    await holder.connect();
    await holder.query(`BEGIN; LOCK TABLE vitae_log_${namespace}.layout IN EXCLUSIVE MODE`);
    const refused = expect(note(log, "b")).rejects.toMatchObject({ failure: "unavailable" });
    expect(await textsIn(log)).toEqual(["a"]);
    await refused.finally(() => holder.end());
    expect([await note(log, "c"), await textsIn(log)]).toEqual(["appended", ["a", "c"]]);
  });

  it("passes over a host that is down, and names each when all are", async () => {
    const down = await freePort();
    expect(await note(connect(urlOn(down, PORT)).log, "a")).toBe("appended");
    const { log } = connect(urlOn(down, down), { patienceMs: 0 });
    expect(log.name).toBe(`PostgreSQL at 127.0.0.1:${down},127.0.0.1:${down}/log`);
    const failure = { failure: "unavailable", message: expect.stringMatching(/ECONNREFUSED.*; .*ECONNREFUSED/) };
    await expect(note(log, "a")).rejects.toMatchObject(failure);
  });

  it("names a wrong login or address, and never the password", async () => {
    const error = await note(connect(URL_OF_LOG.replace("@", "wrong@")).log, "a").catch((error) => error);
    expect(error).toMatchObject({
      failure: "unavailable",
      message: expect.stringContaining("password authentication"),
    });
    expect(error.message).not.toContain(PASSWORD.slice(0, 3));
    for (const url of [
      "",
      "nonsense",
      "mysql://127.0.0.1/log",
      "postgres://me:hun/ter2@127.0.0.1/log",
      "postgres://127.0.0.1,/log",
    ])
      expect(() => postgresAt(url), url).toThrow(/^the PostgreSQL address must look like(?!.*ter2)/);
    expect(() => postgresAt(URL_OF_LOG, { namespace: "ñ".repeat(27) })).toThrow("at most 53 bytes");
  });

  it("fails only the append whose value the server refuses", async () => {
    const { log } = connect();
    const outcomes = await Promise.allSettled([note(log, "a"), note(log, "\0"), note(log, "c")]);
    expect(outcomes).toMatchObject([
      { value: "appended" },
      { reason: { failure: "unavailable" } },
      { value: "appended" },
    ]);
  });
});

describe("the tables in PostgreSQL", () => {
  it("are made once by many who start together, under any namespace", async () => {
    const namespace = `${fresh()} "ñ'; --\\`;
    const logs = Array.from({ length: 4 }, () => connect(URL_OF_LOG, { namespace, patienceMs: 60_000 }).log);
    await Promise.all(logs.map((log, nth) => note(log, `${nth}`)));
    expect((await logs[0].readAll(null, 10)).map(({ position }) => position)).toEqual(["1", "2", "3", "4"]);
  });

  it("refuse to be changed, and a later layout is named", async () => {
    const namespace = fresh();
    await note(connect(URL_OF_LOG, { namespace }).log, "a");
    for (const change of ["UPDATE % SET data = '{}'", "DELETE FROM %", "TRUNCATE %"])
      await expect(query(URL_OF_LOG, change.replace("%", `vitae_log_${namespace}.events`))).rejects.toThrow(
        "append-only",
      );
    await query(URL_OF_LOG, `UPDATE vitae_log_${namespace}.layout SET version = 2`);
    const later = { failure: "unreadable", message: expect.stringContaining("upgrade vitae-ledger") };
    await expect(textsIn(connect(URL_OF_LOG, { namespace }).log)).rejects.toMatchObject(later);
  });

  it("are closed to others, whatever the default privileges", async () => {
    const name = await database();
    const grants = ["USAGE ON SCHEMAS", "SELECT ON TABLES"].map(
      (what) => `ALTER DEFAULT PRIVILEGES GRANT ${what} TO vitae_reader, PUBLIC`,
    );
    await query(as("vitae_log", name), `${grants.join(";")}; CREATE SCHEMA other; CREATE TABLE other.open ()`);
    await note(connect(as("vitae_log", name), {}).log, "a");
    expect(await query(as("vitae_reader", name), "TABLE other.open")).toEqual([]);
    for (const sql of [
      "TABLE vitae_log.events",
      "TABLE vitae_log.documents",
      "CALL vitae_log.append('[]', false, 1, NULL)",
    ])
      await expect(query(as("vitae_reader", name), sql)).rejects.toThrow("permission denied");
  });

  it("sync each commit and keep their order, whatever the database's defaults", async () => {
    const name = await database();
    const url = as("vitae_log", name);
    await query(
      url,
      `ALTER DATABASE ${name} SET synchronous_commit = off; ALTER DATABASE ${name} SET default_transaction_isolation = serializable`,
    );
    const [one, other] = [connect(url, {}), connect(url, {})];
    await textsIn(one.log);
    await query(
      url,
      `
      CREATE TABLE seen (setting text);
      CREATE FUNCTION see() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN INSERT INTO seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
      CREATE TRIGGER see AFTER INSERT ON vitae_log.events FOR EACH ROW EXECUTE FUNCTION see();
      CREATE TRIGGER see AFTER INSERT ON vitae_log.documents FOR EACH ROW EXECUTE FUNCTION see()`,
    );
    await Promise.all(
      [one, other].map(async ({ log }, at) => {
        for (let nth = 0; nth < 10; nth++) expect(await note(log, `${at}-${nth}`)).toBe("appended");
      }),
    );
    await one.documents.write("a/b", "c");
    expect(await query(url, "SELECT setting, count(*) FROM seen GROUP BY 1")).toEqual([{ setting: "on", count: "21" }]);
  });

  it("need a database in UTF-8", async () => {
    const { log } = connect(as("vitae_log", await database("ENCODING LATIN1 TEMPLATE template0")), {});
    await expect(textsIn(log)).rejects.toThrow("encoding is LATIN1");
  });

  it("keep nothing of an erased text in their file", async () => {
    const name = await database();
    const { log } = connect(as("vitae_log", name), {});
    const [event] = batch("vitae/a", 0, "a");
    await put(log, [{ ...event, texts: '["the prince did it"]' }]);
    const isInFile = async () => {
      await query(ADMIN, "CHECKPOINT");
      const sql =
        "SELECT position('the prince' IN pg_read_binary_file(pg_relation_filepath('vitae_log.events'))) > 0 AS found";
      return (await query(as("postgres", name), sql))[0].found;
    };
    expect(await isInFile()).toBe(true);
    await log.erase([{ ...event, texts: "[null]" }]);
    expect(await isInFile()).toBe(false);
  });
});

describe("documents in PostgreSQL", () => {
  it("are the same for every server", async () => {
    const namespace = fresh();
    const [one, other] = [1, 2].map(() => connect(URL_OF_LOG, { namespace }).documents);
    for (const name of ["hooks/a", "hooks/b", "hooks0", "hooks-old/c", "hooks/a"]) await one.write(name, `${name} 🦇`);
    await one.remove("hooks/b");
    expect([await other.list("hooks"), await other.read("hooks/a"), await other.read("hooks/b")]).toEqual([
      ["a"],
      "hooks/a 🦇",
      null,
    ]);
  });

  it("have a lock that one holds at a time, past its first span, until it is closed", async () => {
    const options = { namespace: fresh(), leaseMs: 4000, patienceMs: 60_000 };
    const all = [1, 2, 3].map(() => connect(URL_OF_LOG, options).documents);
    await Promise.all(all.map((documents) => documents.list("warm")));
    const held = (await Promise.all(all.map((documents) => documents.lock("job")))).filter(Boolean);
    expect(held).toHaveLength(1);
    await sleep(4500);
    expect([await all[0].lock("job"), held[0].lost.aborted]).toEqual([null, false]);
    await held[0].close();
    await (await all[1].lock("job")).close();
  });

  it("tell a holder that is cut off to stop before another gets its lock", async () => {
    const options = { namespace: fresh(), leaseMs: 1500 };
    const [one, other] = [connect(URL_OF_LOG, options), connect(URL_OF_LOG, options)];
    const first = await one.documents.lock("job");
    await one.log.close();
    const second = await patiently(async () => (await other.documents.lock("job")) ?? expect.fail("It is still held."));
    expect(first.lost.aborted).toBe(true);
    await second.close();
  });
});
