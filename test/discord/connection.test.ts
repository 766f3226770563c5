import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { contextOf } from "../../ledger/open.ts";
import { StoreError } from "../../store/log.ts";
import { open, play } from "../support/ledger.ts";
import { eventually } from "../support/receiver.ts";
import { scratch } from "../support/scratch.ts";
import { inMadrid } from "../support/seeded-cli.ts";
import { snowflake, startDiscord, TOKEN } from "./double.ts";
import { commandFaults, messageFaults } from "./limits.ts";
import { atTheTable, CHANNEL, personIn, startBot } from "./table.ts";

const HIT = { levels: 1, type: "lethal" };

it("resumes a dropped connection, and answers what it missed", async () => {
  const { discord, ana, sheet } = await atTheTable();
  discord.drop();
  expect((await ana.types("hit", HIT)).isPrivate).toBe(false);
  expect([discord.handshakes, (await sheet("irena")).track.lethal]).toEqual([["identify", "resume"], 1]);
});

it("records nothing for which Discord shows an error, so that sending it again counts once", async () => {
  const { discord, running, ana, sheet } = await atTheTable();
  discord.drop();
  const missed = ana.sends("hit", HIT);
  Object.assign(missed, { at: missed.at - 3001, wasHeldUp: true });
  await eventually(() => expect(running.troubles).toEqual([expect.stringContaining("Unknown interaction")]));
  await ana.types("hit", HIT);
  expect((await sheet("irena")).track.lethal).toBe(1);
});

it("counts a redelivered interaction once, also after a restart", async () => {
  const { discord, ledger, running, ana, sheet } = await atTheTable();
  const sent = ana.sends("hit", HIT);
  sent.again();
  await ana.answerTo(sent);
  await running.stop();
  const restarted = startBot(discord, ledger);
  await restarted.ready();
  sent.again();
  await eventually(() => expect(restarted.troubles).toEqual([expect.stringContaining("already been acknowledged")]));
  expect([running.troubles, (await sheet("irena")).track.lethal]).toEqual([[], 1]);
  expect((await ledger.audit("madrid", { command: "ApplyDamage" })).rows).toMatchObject([{ id: sent.id }]);
});

it("waits out a 429", async () => {
  const { discord, ana, sheet } = await atTheTable();
  const earlier = discord.requests.length;
  discord.failures.push([
    429,
    { message: "You are being rate limited.", retry_after: 0.25, global: false },
    { "retry-after": "1" },
  ]);
  expect((await ana.types("hit", HIT)).isPrivate).toBe(false);
  const [refused, taken] = discord.requests.slice(earlier);
  expect([taken.url, (await sheet("irena")).track.lethal]).toEqual([refused.url, 1]);
  expect(taken.at - refused.at).toBeGreaterThanOrEqual(250);
});

it("defers for a slow store, in private, and still tells the channel only what is public", async () => {
  const { ledger, sara, ana } = await atTheTable();
  const { log } = contextOf(ledger).core;
  const append = log.append.bind(log);
  const slowly = async (person, values) => {
    const sent = person.sends("hit", values);
    vi.spyOn(log, "append").mockImplementationOnce(async (...given) => {
      await eventually(() => expect(sent.thinking).toBeDefined());
      return append(...given);
    });
    await person.answerTo(sent);
    await eventually(() => expect(sent.messages[0].isDeleted ?? false).toBe(sent.messages.length > 1));
    return sent.messages.map(({ isPrivate, content }) => [isPrivate, content.split(":")[0]]);
  };
  expect(await slowly(ana, HIT)).toEqual([
    [true, "The answer is in the channel."],
    [false, "**Irena** #2"],
  ]);
  expect(await slowly(sara, { ...HIT, character: "rafael" })).toEqual([[true, "**Rafael** #2"]]);
});

it("answers a question at once, or defers it if it is slow", async () => {
  for (const [patienceMs, messages] of [
    [2500, 1],
    [0, 2],
  ]) {
    const { ledger, ana } = await atTheTable(undefined, { patienceMs });
    const { views } = contextOf(ledger).core;
    const read = views.read.bind(views);
    vi.spyOn(views, "read").mockImplementationOnce((...given) => sleep(20).then(() => read(...given)));
    const sent = ana.sends("sheet");
    expect([(await ana.answerTo(sent)).isPrivate, sent.messages.length]).toEqual([false, messages]);
  }
});

it("says in private that the store is down, and goes on when it is back", async () => {
  const { ledger, ana, sheet } = await atTheTable();
  vi.spyOn(contextOf(ledger).core.log, "append").mockRejectedValueOnce(new StoreError("unavailable", "disk full"));
  expect(await ana.types("hit", HIT)).toMatchObject({ isPrivate: true, content: expect.stringContaining("disk full") });
  await ana.types("hit", HIT);
  expect((await sheet("irena")).track.lethal).toBe(1);
});

it("keeps a seal until each linked channel has it, across a restart, and warns when the bot may not post", async () => {
  const { discord, ledger, running, sara } = await atTheTable({ data: scratch() });
  const [crypt, attic] = ["crypt", "attic"].map((name) => ({ id: snowflake(), name, type: 0 }));
  const link = async (channel) =>
    (await sara.elsewhere(channel).types("link", { code: (await ledger.issueLinkCode("madrid")).code })).content;
  const sealsIn = ({ id }) =>
    discord.messages.flatMap(({ channel, content }) => (channel === id && content.match(/[\da-f]{64}/g)) || []);
  expect(await link(CHANNEL)).not.toContain("may not post");
  for (const channel of [crypt, attic]) {
    discord.closedTo.add(channel.id);
    expect(await link(channel)).toContain("may not post");
  }

  const first = await play(ledger, { type: "EndSession" });
  await eventually(() => expect(running.troubles).toHaveLength(2));
  expect(running.troubles).toContainEqual(
    expect.stringMatching(`session 1 .*${crypt.id} .Missing Access.. It is kept`),
  );
  const second = await play(ledger, { type: "StartSession" }, { type: "EndSession" });
  await eventually(() => expect(sealsIn(CHANNEL)).toEqual([first.seal, second.seal]));
  await running.stop();
  const third = await play(ledger, { type: "StartSession" }, { type: "EndSession" });
  await ledger.unlinkChannel("madrid", "attic");

  const restarted = startBot(discord, ledger);
  await eventually(() => expect(restarted.troubles).toHaveLength(1));
  discord.closedTo.clear();
  const all = [first.seal, second.seal, third.seal];
  await eventually(() => expect([CHANNEL, crypt, attic].map(sealsIn)).toEqual([all, all, []]));
  await eventually(async () => expect(await ledger.owedSeals()).toEqual([]));
});

it.each([10, 11, 12])("knows a channel of type %i as a thread of the linked one", async (type) => {
  const { ana } = await atTheTable();
  const inThread = ana.elsewhere({ id: snowflake(), name: "aside", type, parent_id: CHANNEL.id });
  expect((await inThread.types("hit", HIT)).content).toContain("took 1 lethal");
});

it("backs off from a gateway that is blocked, says so once, and comes back", async () => {
  const [discord, ledger] = [await startDiscord(), await open()];
  discord.blocked = "refuse";
  const running = startBot(discord, ledger);
  await eventually(() => expect(discord.knocks).toHaveLength(2));
  discord.blocked = undefined;
  await running.ready();
  const [first, second, third] = discord.knocks.map(({ at }) => at);
  expect([second - first >= 990, third - second >= 1990]).toEqual([true, true]);
  expect(running.troubles).toEqual([expect.stringMatching(/cannot be reached .*403/)]);
});

it("stops while the gateway does not answer, and leaves no connection behind", async () => {
  const [discord, ledger] = [await startDiscord(), await open()];
  discord.blocked = "hang";
  const running = startBot(discord, ledger);
  await eventually(() => expect(discord.knocks).toHaveLength(1));
  expect(await running.stop()).toBeUndefined();
  await vi.waitFor(() => expect(discord.knocks[0].socket.destroyed).toBe(true), 5000);
  expect(running.troubles).toEqual([]);
});

it("says that Discord refused its commands, and goes on", async () => {
  const [discord, ledger] = [await startDiscord(), await open()];
  discord.commandsUsedUp = true;
  const running = startBot(discord, ledger);
  await running.ready();
  expect(running.troubles).toEqual([expect.stringMatching(/^Discord refused the bot's commands .Max number/)]);
});

it("stops at a token that the API or the gateway refuses, but outlasts an API that is down", async () => {
  const [discord, ledger] = [await startDiscord(), await open()];
  const wrongToken = { code: "forbidden", detail: { en: expect.stringContaining("refused VITAE_DISCORD_TOKEN") } };
  await expect(startBot(discord, ledger, { token: "wrong" }).ended).resolves.toMatchObject(wrongToken);

  discord.failures.push(...Array(4).fill([502, {}]));
  const patient = startBot(discord, ledger);
  await patient.ready();
  expect(patient.troubles).toEqual([expect.stringContaining("Trying again")]);
  discord.gatewayToken = "one that was reset";
  discord.drop(4000);
  await expect(patient.ended).resolves.toMatchObject(wrongToken);
  await expect(startBot(discord, ledger).ended).resolves.toMatchObject(wrongToken);
});

it("has a double that notices a broken limit", () => {
  const [fine, needed] = [
    { name: "a", description: "a" },
    { name: "b", description: "b", required: true },
  ];
  const command = { name: "Hit", description: "x".repeat(101), options: [fine, needed] };
  expect(commandFaults([command])).toEqual(["commands Hit: name", "commands Hit: description", "commands Hit: order"]);
  expect(messageFaults({ content: "x".repeat(2001) })).toEqual(["content's length", "mentions are allowed"]);
});

describe("the command line", () => {
  const settingsFor = (discord, token = TOKEN) => ({ VITAE_DISCORD_API: discord.api, VITAE_DISCORD_TOKEN: token });

  it.each(["discord", "serve --discord --port 0"])("goes from no bot to a first hit with %s", async (line) => {
    const [discord, vitae] = [await startDiscord(), await inMadrid()];
    const { child, heard, ended } = vitae.start(line, settingsFor(discord));
    const [, code] = /^\/link code:(.*)$/m.exec(await vitae.does("discord link"));
    await eventually(() => expect(heard.out).toContain("The bot Vitae is in Discord"));
    const [sara, ana] = [personIn(discord, "Sara"), personIn(discord, "Ana")];
    await sara.types("link", { code });
    await sara.types("seat", { person: ana, plays: "Irena" });
    await ana.types("hit", HIT);
    expect(await vitae.does("log irena")).toMatch(/Ana \(Discord\).*took 1 lethal/);
    expect(await vitae.does("discord unseat Ana", "discord list")).toMatch(
      /^\d+ +#combat .*\n\d+ +Sara \(Discord\) +storyteller .*\n$/,
    );

    // It is stopped while it waits to reconnect.
    discord.drop();
    child.kill("SIGINT");
    const { status, out, err } = await ended;
    expect([status, (out + err).includes(TOKEN)]).toEqual([0, false]);
  });

  it("prints the commands without a token, and names a token that is missing or wrong", async () => {
    const [discord, vitae] = [await startDiscord(), await inMadrid()];
    const run = (line, token) => vitae.run(line, { env: settingsFor(discord, token) });
    const commands = JSON.parse((await run("discord --print-commands", "")).out);
    expect(commands.map(({ name }) => name).join(" ")).toBe(
      "hit heal spend feed recover lose willpower condition ignore-pain status turn undo redo night " +
        "sheet table log recap link unlink seat unseat session",
    );
    expect(commandFaults(commands)).toEqual([]);
    expect(commands[0].name_localizations).toEqual({ "es-ES": "golpe", "es-419": "golpe" });
    for (const line of ["discord", "serve --discord --port 0"])
      expect(await run(line, "")).toMatchObject({ status: 2, err: expect.stringContaining("Set VITAE_DISCORD_TOKEN") });
    expect(discord.requests).toEqual([]);
    expect(await run("discord", "wrong")).toMatchObject({ status: 1, err: expect.stringContaining("Discord refused") });
  });
});
