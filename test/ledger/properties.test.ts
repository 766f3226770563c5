import fc from "fast-check";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sheetOf } from "../../domain/character/sheet.ts";
import { applyEntry, UNREGISTERED } from "../../domain/character/state.ts";
import { DAMAGES } from "../../domain/character/track.ts";
import { Accepted } from "../../ledger/commands/answer.ts";
import { gather } from "../../store/entry.ts";
import { characterCommands, registrations } from "../domain/arbitraries.ts";
import { heal, hit, revert, rule, spread } from "../domain/vocabulary.ts";
import { on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { everyRow, everything, repeatOf, storedEvents } from "./reading.ts";
import { send } from "./setting.ts";

const CAST = ["ana", "beto"];

const addressed = (commands) =>
  fc.tuple(fc.constantFrom(...CAST), commands).map(([character, command]) => ({ character, ...command }));

const entry = fc.integer({ min: 2, max: 10 });

/** Reversals that often meet boxes healed or upgraded since, which the ledger must trace through the views. */
const secondThoughts = fc.oneof(
  fc.tuple(fc.integer({ min: 1, max: 5 }), fc.constantFrom("bashing", "lethal")).map((blow) => hit(...blow)),
  fc.constantFrom(heal(1), heal(2, spread)),
  fc.tuple(entry, fc.constantFrom("apply", "upgrade")).map((ruling) => rule(...ruling)),
  entry.map((number) => revert(number)),
);

const acrossStreams = fc.oneof(
  fc
    .constantFrom("StartSession", "EndSession", "StartNight", "UndoLatest", "UndoLatest", "RedoLatest")
    .map((type) => ({ type })),
  addressed(fc.constantFrom(...CAST).map((to) => ({ type: "MoveHit", to }))),
);

const campaigns = fc.tuple(
  fc.tuple(registrations, registrations),
  fc.oneof(
    ...[characterCommands, secondThoughts].map((commands) =>
      fc.array(fc.oneof({ weight: 5, arbitrary: addressed(commands) }, acrossStreams), {
        minLength: 30,
        maxLength: 50,
      }),
    ),
  ),
);

describe.each(stores)("over random campaigns on $name", (store) => {
  const numRuns = store === stores[0] ? 10 : 1;

  const forEveryCampaign = (seed, check) =>
    fc.assert(
      fc.asyncProperty(campaigns, async ([cast, commands]) => {
        const ledger = await open((await store.create()).options());
        await play(ledger, { type: "CreateChronicle", name: "Madrid" });
        await play(ledger, ...cast.map((each, n) => ({ ...each, character: CAST[n] })));
        await check(ledger, commands).finally(() => ledger.close());
      }),
      { seed, numRuns, endOnFailure: true },
    );

  const sendAll = async (ledger, commands) => {
    const answers = [];
    for (const command of commands) answers.push(await send(ledger, command));
    return answers;
  };

  it("a refusal and a preview write nothing, and a preview foretells the answer", () =>
    forEveryCampaign(1, async (ledger, commands) => {
      let written = (await storedEvents(ledger)).length;
      for (const command of commands) {
        const preview = await send(ledger, command, { dryRun: true });
        const answer = await send(ledger, command);
        expect(answer.ok ? Accepted.faults(answer, []) : []).toEqual([]);
        expect(answer).toEqual(
          answer.ok ? { ...preview, id: answer.id, seal: answer.seal, dryRun: undefined } : preview,
        );
        if (!answer.ok || answer.notices?.some(({ code }) => code === "repeated")) continue;
        const marks = answer.entries ? 2 + Number(command.type === "StartNight") : 0;
        written += answer.events.length + marks;
      }
      expect(await storedEvents(ledger)).toHaveLength(written);
    }));

  it("the views equal the fold of the log, and the level rows add up to the track", () =>
    forEveryCampaign(2, async (ledger, commands) => {
      await sendAll(ledger, commands);
      const entries = gather(await storedEvents(ledger));
      for (const character of CAST) {
        const own = entries.filter(({ last }) => last.stream === `vitae/madrid/${character}`);
        const folded = own.reduce((state, { events }) => applyEntry(state, events), UNREGISTERED);
        const sheet = await ledger.sheet("madrid", character);
        expect(sheet).toEqual(sheetOf({ chronicle: "madrid", character }, folded));

        const levels = await everyRow(ledger, "levels", { character });
        const audit = await everyRow(ledger, "audit", { character });
        expect(audit.map(({ before }) => before)).toEqual([null, ...audit.slice(0, -1).map(({ after }) => after)]);
        for (const row of audit) {
          const sum = (damage) => levels.reduce((total, l) => total + (l.seq <= row.seq ? l[damage] : 0), 0);
          expect(DAMAGES.map(sum)).toEqual(DAMAGES.map((damage) => row.after[damage]));
        }
        expect(sheet.track).toMatchObject(Object.fromEntries(DAMAGES.map((d) => [d, audit.at(-1).after[d]])));
        const reverted = audit.filter((row) => row.revertedBy !== null).map((row) => row.entry);
        expect(sheet.track.boxes.filter((box) => reverted.includes(box.entry))).toEqual([]);
      }
      expect(await ledger.verify()).toMatchObject({ ok: true, viewsChecked: true });
    }));

  it("a command and its reversal restore the sheet", () =>
    forEveryCampaign(3, async (ledger, commands) => {
      const plain = commands.filter(({ type, character }) => character && !/Revert|Correct|Move/.test(type));
      for (const command of plain) {
        const before = await ledger.sheet("madrid", command.character);
        if (!(await send(ledger, command)).ok) continue;
        const { sheet } = await play(ledger, ...on(command.character, revert()));
        expect(sheet).toEqual({ ...before, entry: before.entry + 2 });
        await play(ledger, command);
      }
    }));

  it("a past sheet is the one answered then, and so is the answer to a late retry", () =>
    forEveryCampaign(4, async (ledger, commands) => {
      const named = commands.map((command, n) => ({ ...command, id: `command-${n}` }));
      const answers = await sendAll(ledger, named);
      for (const sheet of answers.flatMap((answer) => answer.sheets ?? answer.sheet ?? [])) {
        const at = `${sheet.character}#${sheet.entry}`;
        expect(await ledger.sheet("madrid", sheet.character, { at })).toEqual(sheet);
      }
      const stored = await storedEvents(ledger);
      const accepted = (list) => list.filter((_, n) => answers[n].ok);
      expect(await sendAll(ledger, accepted(named))).toEqual(accepted(answers).map(repeatOf));
      expect(await storedEvents(ledger)).toEqual(stored);
    }));

  it("a backup, restored, gives the same sheets, audit, hashes and seals", () =>
    forEveryCampaign(5, async (ledger, commands) => {
      const { seal } = (await sendAll(ledger, [...commands, { type: "StartSession" }, { type: "EndSession" }])).at(-1);
      const file = join(scratch(), "madrid.jsonl");
      const copy = await open((await store.create()).options());
      const written = await ledger.backup(file);
      expect(await copy.restore(file)).toMatchObject({ ...written, outcomes: [{ outcome: "added" }] });
      expect(await everything(copy)).toEqual(await everything(ledger));
      expect(await copy.verify({ seal, views: false })).toMatchObject({ ok: true, sealed: { chronicle: "madrid" } });
    }));
});
