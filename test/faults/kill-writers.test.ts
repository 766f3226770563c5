import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { commandLine } from "../support/cli.ts";
import { client, OWNER_TOKEN } from "../support/http.ts";
import { play } from "../support/ledger.ts";
import { delays, expectSound, sized, wholeAudit, withLedger } from "./harness.ts";

const KILLS = sized(10, 200);
const KILLS_A_FOLDER = 10;
const CALLERS = 16;
const CHARACTERS = ["a", "b", "c", "d"];

/** A heal is two events, so half of one would show. */
const ROUND = [hit(1, "bashing"), heal(1), heal(1), feed(2)];

const commandAt = (kill, writer, nth) => ({
  ...ROUND[nth % ROUND.length],
  chronicle: "madrid",
  character: CHARACTERS[(nth >> 2) % CHARACTERS.length],
  id: `${kill}/${writer}/${nth}`,
});

/** Sixteen callers of a server and one `vitae exec`, on the same characters, until both processes are killed. */
const writeUntilKilled = async (vitae, kill, delay) => {
  const [acknowledged, unanswered] = [[], []];
  const server = await vitae.serves("serve --log-level silent", { VITAE_TOKEN: OWNER_TOKEN });
  const exec = vitae.start("exec");
  const piped = Array.from({ length: 4000 }, (_, nth) => commandAt(kill, "exec", nth));
  exec.child.stdin.on("error", () => undefined).write(piped.map((command) => `${JSON.stringify(command)}\n`).join(""));
  await once(exec.child.stdout, "data");

  const callers = Array.from({ length: CALLERS }, async (_, caller) => {
    for (let nth = caller * 4; ; nth++) {
      const command = commandAt(kill, caller, nth);
      const answer = await client(server.url)
        .command(command)
        .catch(() => null);
      if (!answer) return unanswered.push(command);
      expect([200, 422]).toContain(answer.status);
      if (answer.body.ok) acknowledged.push(answer.body);
    }
  });
  await sleep(delay);
  for (const { child } of [server, exec]) child.kill("SIGKILL");
  await Promise.all([...callers, server.ended]);

  const answers = (await exec.ended).out
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  return {
    acknowledged: [...acknowledged, ...answers.filter(({ ok }) => ok)],
    unanswered: [...unanswered, piped[answers.length]],
  };
};

it(`loses, doubles and tears nothing in ${KILLS} kills under concurrent writes`, async ({ annotate }) => {
  const totals = { acknowledged: 0, unanswered: 0, landedUnanswered: 0 };
  let [vitae, promised] = [null, []];
  for (const [kill, delay] of delays(KILLS, 500).entries()) {
    if (kill % KILLS_A_FOLDER === 0) {
      [vitae, promised] = [commandLine(), []];
      const cast = CHARACTERS.map((name) => ({ type: "RegisterCharacter", name }));
      await withLedger(vitae.data, (ledger) => play(ledger, { type: "CreateChronicle", name: "Madrid" }, ...cast));
    }
    const { acknowledged, unanswered } = await writeUntilKilled(vitae, kill, delay);
    promised.push(...acknowledged);

    await withLedger(vitae.data, async (ledger) => {
      await expectSound(ledger);
      const survived = new Set((await wholeAudit(ledger)).map(({ id }) => id));
      // A careful client sends again whatever had no answer.
      for (const command of unanswered) {
        const answer = await ledger.execute(command);
        expect(answer.ok || !survived.has(command.id)).toBe(true);
        if (answer.ok) promised.push(answer);
      }
      const recorded = (await wholeAudit(ledger)).filter(({ entry }) => entry > 1);
      expect(recorded.map(({ id, entry, events }) => JSON.stringify([id, entry, events])).sort()).toEqual(
        promised.map(({ id, sheet, events }) => JSON.stringify([id, sheet.entry, events])).sort(),
      );
      totals.acknowledged += acknowledged.length;
      totals.unanswered += unanswered.length;
      totals.landedUnanswered += unanswered.filter(({ id }) => survived.has(id)).length;
    });
  }
  expect(totals.acknowledged).toBeGreaterThan(KILLS);
  await annotate(JSON.stringify(totals));
});
