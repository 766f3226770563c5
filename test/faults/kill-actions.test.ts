import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { feed } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { client, OWNER_TOKEN } from "../support/http.ts";
import { play } from "../support/ledger.ts";
import { delays, expectSound, sized, withLedger } from "./harness.ts";

const KILLS = sized(6, 60);
const KILLS_A_FOLDER = 6;
const CAST = Array.from({ length: 40 }, (_, nth) => `v${nth}`);

/** Each takes a point of blood from everyone, or gives it back, so half of one would leave the pools uneven. */
const ROUND = [
  [{ type: "StartNight" }, 9],
  [{ type: "UndoLatest" }, 10],
  [{ type: "RedoLatest" }, 9],
  [{ type: "RecordTogether", commands: CAST.map((character) => ({ character, ...feed(1) })) }, 10],
];

const commandAt = (nth) => ({ ...ROUND[nth % ROUND.length][0], chronicle: "madrid", id: `action-${nth}` });

/** Every sheet, once so many actions have been recorded. */
const after = (count) => CAST.map(() => [1 + count, ROUND.at((count - 1) % ROUND.length)[1]]);

const sheetsOf = async (ledger) => (await ledger.table("madrid")).map(({ entry, blood }) => [entry, blood.current]);

it(`has a night, an undo, a redo or a group whole or not at all, in ${KILLS} kills of a server`, async (test) => {
  const met = { answered: 0, whole: 0, absent: 0 };
  let [vitae, done] = [null, 0];
  for (const [kill, delay] of delays(KILLS, 400).entries()) {
    if (kill % KILLS_A_FOLDER === 0) {
      [vitae, done] = [commandLine(), 0];
      const cast = CAST.map((name) => ({ type: "RegisterCharacter", name }));
      await withLedger(vitae.data, (ledger) => play(ledger, { type: "CreateChronicle", name: "Madrid" }, ...cast));
    }
    const server = await vitae.serves("serve --log-level silent", { VITAE_TOKEN: OWNER_TOKEN });
    const send = async () => {
      const answer = await client(server.url)
        .command(commandAt(done))
        .catch(() => null);
      if (!answer) return false;
      expect(answer.body).toMatchObject({ ok: true });
      done++;
      met.answered++;
      return true;
    };
    expect(await send()).toBe(true);
    void sleep(delay).then(() => server.child.kill("SIGKILL"));
    while (await send());
    await server.ended;

    await withLedger(vitae.data, async (ledger) => {
      expect((await ledger.verify()).unfinished).toEqual([]);
      const sheets = await sheetsOf(ledger);
      const landed = sheets[0][0] > 1 + done;
      expect(sheets).toEqual(after(landed ? done + 1 : done));
      met[landed ? "whole" : "absent"]++;

      const { notices = [] } = await play(ledger, commandAt(done++));
      expect(notices.some(({ code }) => code === "repeated")).toBe(landed);
      expect(await sheetsOf(ledger)).toEqual(after(done));
      await expectSound(ledger);
    });
  }
  await test.annotate(JSON.stringify(met));
});
