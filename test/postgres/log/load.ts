import { createParser } from "eventsource-parser";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { SEED } from "../../faults/harness.ts";
import { logOf, storedEvents } from "../../ledger/reading.ts";
import { register } from "../../ledger/setting.ts";
import { scripts } from "../../model/generators.ts";
import { referee, standingOf, UNSETTLED } from "../../model/referee.ts";
import { CAST, FRESH } from "../../model/reference.ts";
import { commandLine } from "../../support/cli.ts";
import { client, OWNER_TOKEN } from "../../support/http.ts";
import { open } from "../../support/ledger.ts";
import { scratch } from "../../support/scratch.ts";
import { patiently } from "./servers.ts";

// Tables that play the model's scripts without a pause, over HTTP, on two servers of one log. Each table's rounds are held
// to the model, and its feed to its audit. A third ledger, in this process, subscribes and reads the log as it grows.

const TABLES = 3;
const ROUNDS = 12;

/** A rest after each round, so that a busy machine has time for the faults. */
const REST_MS = 40;
const RETRY_MS = 100;

/** A real `vitae serve`, each time on a new data folder. */
const serverOn = (url) =>
  commandLine({ VITAE_POSTGRES_LOG: url, VITAE_TOKEN: OWNER_TOKEN }).serves("serve --log-level warn");

/** `urls` has an address for each of the two servers, and `direct` is the third ledger's. */
export const startLoad = async (urls, direct = urls[0]) => {
  const servers = await Promise.all(urls.map(serverOn));
  const observer = await open({ data: scratch(), postgresLog: direct, threads: false });
  const tally = { accepted: 0, refused: 0, resent: 0, repeated: 0, acceptedOn: [0, 0] };
  const [over, failures, actions] = [new AbortController(), [], []];
  let ending = false;
  onTestFinished(() => over.abort());
  const running = (work) => work.catch((error) => void (over.signal.aborted || failures.push(error)));
  const rest = (ms) => sleep(ms, undefined, { signal: over.signal });
  const until = (check) =>
    patiently(() => failures.length > 0 || check()).finally(() => {
      if (failures.length > 0) throw failures[0];
    });

  const despiteOutages = async (read) => {
    for (; ; await rest(RETRY_MS)) {
      try {
        return await read();
      } catch (error) {
        if ((error.code ?? error.failure) !== "unavailable") throw error;
      }
    }
  };

  /** Sends a command under its id, to each server in turn, until one gives a certain answer. */
  const send = async (command, at) => {
    for (let first; ; at = 1 - at, tally.resent++, await rest(RETRY_MS)) {
      const reply = await client(servers[at].url)
        .command(command)
        .catch(() => undefined);
      expect(reply?.status, reply?.text).not.toBe(500);
      const answer = reply?.body ?? { code: "outcome-unknown" };
      first ??= answer;
      if (UNSETTLED.includes(answer.code)) continue;
      tally[answer.ok ? "accepted" : "refused"]++;
      if (answer.ok) tally.acceptedOn[at]++;
      if (answer.notices?.some(({ code }) => code === "repeated")) tally.repeated++;
      return { first, answer: { ...answer, ok: answer.ok === true } };
    }
  };

  /** The `seq` of each entry that the feed tells of. After a drop, it resumes on the other server. */
  const follow = async (chronicle, at, seqs, signal) => {
    for (let last = "0"; !signal.aborted; at = 1 - at, await rest(RETRY_MS)) {
      const onEvent = ({ id, data }) => {
        last = id;
        if (JSON.parse(data).type === "entry") seqs.push(Number(id));
      };
      const [parser, headers] = [
        createParser({ onEvent }),
        { authorization: `Bearer ${OWNER_TOKEN}`, "last-event-id": last },
      ];
      await fetch(`${servers[at].url}/v1/chronicles/${chronicle}/feed`, { headers, signal })
        .then(async ({ body }) => {
          for await (const text of body.pipeThrough(new TextDecoderStream())) parser.feed(text);
        })
        .catch(() => undefined);
    }
  };

  const audits = new Map();
  const playScript = async (nth) => {
    const chronicle = `table-${nth}`;
    const opening = [
      { type: "CreateChronicle", name: chronicle },
      ...CAST.map((name) => register(name, { willpower: FRESH.willpower })),
    ];
    for (const [step, command] of opening.entries())
      expect((await send({ ...command, chronicle, id: `opening-${step}` }, step % 2)).answer).toMatchObject({
        ok: true,
      });
    const [fed, leaving, { orderOf, judge }] = [[], new AbortController(), referee()];
    const following = running(follow(chronicle, nth % 2, fed, AbortSignal.any([leaving.signal, over.signal])));
    for (const [number, { calls }] of scripts(SEED + nth, 1, ROUNDS)[0].entries()) {
      const sent = calls
        .flatMap(orderOf)
        .map(async (order) => ({ ...order, ...(await send({ ...order.command, chronicle }, order.ledger)) }));
      const played = await Promise.all(sent);
      const standing = await despiteOutages(() => standingOf(observer, chronicle));
      judge(`Round ${number} of ${chronicle}`, played, standing);
      audits.set(
        chronicle,
        standing.rows.map(({ seq }) => seq),
      );
      if (ending) break;
      await rest(REST_MS);
    }
    await patiently(() => expect(fed.at(-1)).toBe(audits.get(chronicle).at(-1)));
    expect(fed, `The feed of ${chronicle}`).toEqual(audits.get(chronicle));
    leaving.abort();
    await following;
  };
  let scriptsBegun = 0;
  const table = async () => {
    while (!ending) await playScript(scriptsBegun++);
  };

  let [checkpoint, resets] = [null, 0];
  const take = (batch) => {
    actions.push(...batch.actions);
    resets += Number(batch.reset);
    checkpoint = batch.checkpoint;
  };
  const subscribe = () => observer.subscribe("load", take, { checkpoint, signal: over.signal });

  /** The reader most likely to skip an entry: one that is always at the very end. */
  const tailed = [];
  const tail = async () => {
    for (; ; await rest(10)) tailed.push(...(await logOf(observer).readAll(tailed.at(-1)?.position ?? null, 1000)));
  };

  const tables = Promise.all(Array.from({ length: TABLES }, () => running(table())));
  void running(despiteOutages(subscribe));
  void running(despiteOutages(tail));

  /** Waits until these servers have each accepted a few more commands. */
  const goesOn = (on = [0, 1]) => {
    const wanted = tally.acceptedOn.map((count) => count + 4);
    return until(() => on.forEach((at) => expect(tally.acceptedOn[at]).toBeGreaterThanOrEqual(wanted[at])));
  };

  const killServer = async (at) => {
    servers[at].child.kill("SIGKILL");
    await servers[at].ended;
    servers[at] = await serverOn(urls[at]);
  };

  /** Ends the play, and checks every reader against the log as it ended. */
  const finish = async () => {
    ending = true;
    await tables;
    const stored = (await despiteOutages(() => storedEvents(observer))).map(({ hash }) => hash);
    await until(() => expect(tailed.at(-1).hash).toBe(stored.at(-1)));
    expect(tailed.map(({ hash }) => hash)).toEqual(stored);
    const subscribed = () => actions.flatMap(({ entries }) => entries.map(({ seq }) => seq));
    const audited = [...audits.values()].flat().sort((a, b) => a - b);
    await until(() => expect(subscribed().at(-1)).toBe(audited.at(-1)));
    expect([subscribed(), resets]).toEqual([audited, 1]);
    expect(await observer.verify()).toMatchObject({ ok: true, unfinished: [], viewsChecked: true });
    for (const { url } of servers) expect((await client(url).get("/v1/losses")).body).toEqual([]);
    over.abort();
    return { ...tally, events: stored.length };
  };

  await goesOn();
  return { tally, goesOn, killServer, finish };
};
