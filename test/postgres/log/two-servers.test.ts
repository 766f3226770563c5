import { describe, expect, it } from "vitest";
import { contextOf } from "../../../ledger/open.ts";
import { startDiscord, TOKEN } from "../../discord/double.ts";
import { feed, hit } from "../../domain/vocabulary.ts";
import { commandLine } from "../../support/cli.ts";
import { serving } from "../../support/http.ts";
import { MADRID, on, open, play } from "../../support/ledger.ts";
import { receiver } from "../../support/receiver.ts";
import { postgres } from "../../support/stores.ts";
import { patiently, query } from "./servers.ts";

const as = (role) => process.env.VITAE_TEST_POSTGRES_ADMIN.replace("//postgres:", `//${role}:`);

describe("servers that share a log in PostgreSQL", () => {
  it("keep webhooks and checkpoints when a data folder is lost", async () => {
    const [{ options }, { url, taken }] = [await postgres.create(), await receiver()];
    const handled = [];
    for (const [nth, commands] of [MADRID, on("irena", hit(1, "lethal")), on("irena", feed(1))].entries()) {
      const ledger = await open(options());
      await play(ledger, ...commands);
      if (nth === 0) await ledger.addWebhook("madrid", { url });
      await ledger.deliverWebhooks({ once: true });
      await ledger.subscribe("mine", ({ actions }) => handled.push(...actions.map(({ type }) => type)), { once: true });
      await ledger.close();
    }
    expect(taken.map(({ body }) => body.data.type)).toEqual(["ApplyDamage", "GainBlood"]);
    expect(handled).toEqual([...MADRID.map(({ type }) => type), "ApplyDamage", "GainBlood"]);
  });

  it("deliver and mirror one at a time, in the log's own database, and take over from each other", async () => {
    await query(as("postgres"), "GRANT CREATE ON DATABASE vitae TO vitae_log");
    const { options } = await postgres.create();
    const start = async () =>
      serving(await open({ ...options(), postgresLog: as("vitae_log") }), { mirror: { url: as("vitae_mirror") } });
    const [first, { url, taken }] = [await start(), await receiver()];
    const levels = async () => (await query(as("vitae_reader"), "SELECT count(*) FROM vitae.levels"))[0].count;
    const metrics = async ({ owner }) => (await owner.get("/metrics")).text.match(/^vitae_mirror_up .*/m)?.[0];
    const reached = (count) =>
      patiently(async () => expect([taken.length, await levels()]).toEqual([count, `${count}`]));
    await play(first.ledger, ...MADRID);
    await first.ledger.addWebhook("madrid", { url });
    await play(first.ledger, ...on("irena", hit(1, "lethal")));
    await reached(1);

    const second = await start();
    await patiently(() => expect(second.logged.map(({ msg }) => msg).join()).toContain("Another server keeps"));
    await play(second.ledger, ...on("irena", hit(1, "lethal")));
    await reached(2);
    await expect(second.ledger.deliverWebhooks({ once: true })).rejects.toMatchObject({ code: "conflict" });
    expect([await metrics(first), await metrics(second)]).toEqual(["vitae_mirror_up 1", undefined]);

    await first.close();
    await play(second.ledger, ...on("irena", hit(1, "lethal")));
    await reached(3);
    expect(new Set(taken.map(({ headers }) => headers["webhook-id"])).size).toBe(3);
    const events = `TABLE "vitae_log_${options().namespace}".events`;
    for (const role of ["vitae_reader", "vitae_mirror"])
      await expect(query(as(role), events)).rejects.toThrow("permission denied");
  });

  it("stop a job whose lease another has taken, and take it up again afterwards", async () => {
    const { options } = await postgres.create();
    const [ledger, stop, told] = [await open(options()), new AbortController(), []];
    const leases = (sql) => query(options().postgresLog, sql.replace("%", `"vitae_log_${options().namespace}".leases`));
    const job = (signal) =>
      new Promise(
        (resolve) => (told.push("began"), signal.addEventListener("abort", () => resolve(told.push("stopped")))),
      );
    const ended = ledger.alone("job", job, { signal: stop.signal, onWait: () => told.push("waits") });
    await patiently(() => expect(told).toEqual(["began"]));
    await leases("UPDATE % SET holder = 'another', until = 'infinity'");
    await patiently(() => expect(told).toEqual(["began", "stopped", "waits"]));
    await leases("DELETE FROM %");
    await patiently(() => expect(told).toEqual(["began", "stopped", "waits", "began"]));
    stop.abort();
    await ended;
    expect(await leases("TABLE %")).toEqual([]);
  });

  it("stop delivering once the lock is lost", async () => {
    const { options } = await postgres.create();
    const [ledger, { url, taken }, losing] = [await open(options()), await receiver(), new AbortController()];
    const { documents } = contextOf(ledger).core;
    const [lock, asked] = [documents.lock, []];
    documents.lock = async () => (asked.push("asked") === 1 ? { lost: losing.signal, close: () => undefined } : null);
    await play(ledger, ...MADRID);
    await ledger.addWebhook("madrid", { url });
    await serving(ledger);
    await patiently(() => expect(asked).toHaveLength(1));
    losing.abort();
    await play(ledger, ...on("irena", hit(1, "lethal")));
    const before = asked.length;
    await patiently(() => expect(asked.length).toBeGreaterThan(before + 1));
    expect(taken).toEqual([]);
    documents.lock = lock;
    await patiently(() => expect(taken).toHaveLength(1));
  });

  it("run one bot at a time, from the command line", async () => {
    const discord = await startDiscord();
    const settings = {
      VITAE_POSTGRES_LOG: process.env.VITAE_TEST_POSTGRES,
      VITAE_DISCORD_API: discord.api,
      VITAE_DISCORD_TOKEN: TOKEN,
    };
    const says = ({ heard }, words) => patiently(() => expect(heard.out).toContain(words));
    const first = commandLine(settings).start("discord");
    await says(first, "is in Discord");
    const second = commandLine(settings).start("discord");
    await says(second, "Another server runs this Discord bot");
    expect(discord.handshakes).toEqual(["identify"]);
    first.child.kill("SIGINT");
    await says(second, "is in Discord");
    expect([(await first.ended).status, discord.handshakes]).toEqual([0, ["identify", "identify"]]);
  });

  it("take commands from the command line on a new folder each time, and refuse a second log", async () => {
    const vitae = () => commandLine({ VITAE_POSTGRES_LOG: process.env.VITAE_TEST_POSTGRES });
    await vitae().does("create Madrid", "add Irena");
    expect(await vitae().does("hit irena 2 lethal")).toContain("Irena");
    expect((await vitae().json("show irena")).track.lethal).toBe(2);
    expect(await vitae().run("show --esdb esdb://127.0.0.1:1")).toMatchObject({
      err: expect.stringContaining("and not both"),
    });
  });
});
