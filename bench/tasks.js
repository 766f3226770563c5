import Database from "better-sqlite3";
import assert from "node:assert/strict";
import { join } from "node:path";
import * as contenders from "./contenders.js";
import { drive, EVENTS_A_COMMAND, fight, median, rateOf, timed } from "./workload.js";

// Each task runs in a process of its own, `node tasks.js NAME ARGUMENT...`, and prints its figure.

const turnsFor = (events, characters) => 1 + 3 * Math.ceil(events / characters / EVENTS_A_COMMAND / 3);

/** Each asks about the middle of the chronicle. */
const queriesOn = async (data) => {
  const { opened } = await contenders.ledger(data);
  const sessions = await opened.sessions("big");
  const middle = (nth) => sessions[(sessions.length >> 1) + (nth % 8) - 4];
  return {
    sheet: (nth) => opened.sheet("big", `c${nth % 200}`),
    audit: (nth) => opened.audit("big", { cursor: String(middle(nth).startedSeq), limit: 100 }),
    past: (nth) => opened.sheet("big", `c${nth % 200}`, { at: `session:${middle(nth).number}` }),
    span: (nth) => opened.stats("big", "summary", { from: middle(nth).startedAt, to: middle(nth).endedAt }),
    search: () => opened.audit("big", { text: "registered c19" }),
    stats: (nth) => opened.stats("big", "summary", { by: "character", session: middle(nth).number }),
  };
};

const TASKS = {
  commands: async (folder, contender, callers, chronicles = 10, url) =>
    rateOf(await contenders[contender](folder, url), Number(callers), Number(chronicles)),

  /** Milliseconds for one hit, and for a group of 20, turn about. Each is healed again, untimed. */
  group: async (data) => {
    const { create, send } = await contenders.ledger(data);
    await create("brawl");
    await drive(fight("brawl", 21, 0, 1), 1, send);
    const times = { one: [], group: [] };
    for (let turn = 1; turn <= 900; turn++) {
      const [one, ...rest] = fight("brawl", 21, turn, turn + 1);
      const commands = rest.map((hit) => ({ ...hit, chronicle: undefined, id: undefined }));
      const group = { type: "RecordTogether", chronicle: "brawl", id: rest[0].id, commands };
      for (const [name, command] of Object.entries({ one, group })) {
        const seconds = await timed(() => send(command));
        if (one.type === "ApplyDamage" && turn > 300) times[name].push(1000 * seconds);
      }
    }
    return times;
  },

  /** Makes a chronicle of so many events through real commands, in sessions of about 1,600 events. */
  fill: async (data, events, characters) => {
    const { opened, create, send } = await contenders.ledger(data);
    await create("big");
    const [turns, turnsASession] = [turnsFor(events, characters), Math.ceil(1200 / characters)];
    await drive(fight("big", Number(characters), 0, 1), 200, send);
    for (let turn = 1; turn < turns; turn += turnsASession) {
      await send({ type: "StartSession", chronicle: "big" });
      await drive(fight("big", Number(characters), turn, Math.min(turns, turn + turnsASession)), 200, send);
    }
    await opened.close();
    return turns;
  },

  /** Commands a second, one at a time, on the streams that `fill` made. */
  longStreams: async (data, characters) => {
    const { opened, send, settle } = await contenders.ledger(data);
    const turn = (await opened.sheet("big", "c0")).entry;
    const commands = [...fight("big", Number(characters), turn, turn + 17_600 / characters)];
    await drive(commands.splice(0, 1600), 1, send).then(settle);
    return commands.length / (await timed(() => drive(commands, 1, send).then(settle)));
  },

  /** Seconds to read every row and parse its JSON. */
  scan: (data) =>
    timed(() => {
      const rows = new Database(join(data, "events.db")).prepare("SELECT * FROM events ORDER BY position");
      for (const row of rows.iterate()) assert(JSON.parse(row.data) && JSON.parse(row.envelope));
    }),

  /** Seconds to read every row of a view. */
  readView: (data, view) =>
    timed(() => {
      for (const row of new Database(join(data, "views.db")).prepare(`SELECT * FROM ${view}`).iterate())
        assert(row.seq);
    }),

  /** Milliseconds for each query on each ledger. They take turns query by query, since each lasts only a moment. */
  queries: async (...folders) => {
    const ledgers = await Promise.all(folders.map(queriesOn));
    const times = {};
    for (const name of Object.keys(ledgers[0])) {
      const seconds = ledgers.map(() => []);
      for (let nth = 0; nth < 400; nth++) {
        for (const [at, queries] of ledgers.entries()) seconds[at].push(await timed(() => queries[name](nth)));
      }
      times[name] = seconds.map((each) => 1000 * median(each));
    }
    return times;
  },
};

const [name, ...args] = process.argv.slice(2);
console.log(JSON.stringify(await TASKS[name](...args)));
process.exit();
