import { expect, it, vi } from "vitest";
import { programOf } from "../../api/cli/program.ts";
import { TABLE_VERBS } from "../../verbs/catalogue.ts";
import { readingOf } from "../../web/table/read-line.ts";
import { atTheTable } from "../discord/table.ts";
import { eventually } from "../support/receiver.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";

const TOMAS = { type: "RegisterCharacter", name: "Tomás" };
const irena = { character: "irena" };

/** Words for the command line and the app, the same as Discord's options, and what all three must record. */
const FIGHT = [
  ["session start Dawn", { title: "Dawn" }, { type: "StartSession", title: "Dawn" }],
  ["change irena --willpower 5", null, { type: "ChangeCharacter", ...irena, willpower: 5 }],
  ["hit ire 3 l pistol", { ...irena, levels: 3, type: "lethal", source: "pistol" }, { levels: 3, source: "pistol" }],
  [
    "hit irena,tom 1 b --note fire",
    { character: "irena,tom", levels: 1, type: "bashing", note: "fire" },
    { levels: 1 },
  ],
  ["turn 1", { number: 1 }, { type: "SetTurn", turn: 1 }],
  ["heal irena", irena, { type: "SpendBloodToHeal", points: 1 }],
  ["turn next", {}, { type: "SetTurn", turn: 2 }],
  ["spend irena Celerity", { ...irena, purpose: "Celerity" }, { points: 1, purpose: "Celerity" }],
  ["turn off", { clear: true }, { type: "SetTurn", turn: null }],
  [
    "feed irena 2 from tom harm 1",
    { ...irena, points: 2, from: "tom", harm: 1 },
    { takenFrom: { character: "tomas" } },
  ],
  ["lose irena 2 drawn from a wound", { ...irena, points: 2, reason: "drawn from a wound" }, { type: "LoseBlood" }],
  ["feed irena 1 herd", { ...irena, points: 1, source: "herd" }, { type: "GainBlood", source: "herd" }],
  ["recover irena 1 l a rest", { ...irena, levels: 1, type: "lethal", reason: "a rest" }, { reason: "a rest" }],
  ["willpower irena 2", { ...irena, points: 2 }, { type: "SpendWillpower", points: 2 }],
  ["willpower irena --regain", { ...irena, regain: true }, { type: "RegainWillpower", points: 1 }],
  ["status irena blood bound", { ...irena, status: "blood bound" }, { status: "blood bound", on: true }],
  ["status irena blood bound off", { ...irena, status: "blood bound", on: false }, { on: false }],
  ["ignore-pain irena", irena, { type: "IgnorePain", on: true }],
  ["condition tom letargo", { character: "tom", condition: "torpor" }, { condition: "torpor" }],
  ["undo tom#4", { character: "tom", entry: 4 }, { type: "RevertEntry", entry: 4 }],
  ["redo tom#4", { character: "tom", entry: 4 }, { type: "ReinstateEntry", entry: 4 }],
  ["night 2 --hunting", { nights: 2, hunting: true }, { type: "PayWakingCost", hunting: true }],
  ["session end", {}, { type: "EndSession" }],
];

const verbIn = (line) => /^(session )?\S+/.exec(line)[0];

it("makes the same command of the same words on the command line, in the app and in Discord", async () => {
  const data = scratch();
  const [byShell, byApp, { ledger: byBot, sara }] = [await open({ data }), await open(), await atTheTable()];
  for (const ledger of [byShell, byApp]) await play(ledger, ...MADRID, TOMAS);
  const latest = async (ledger) => {
    const { rows, chronicleEntries } = await ledger.replay("madrid", {
      chronicleEntries: true,
      order: "desc",
      limit: 3,
    });
    const all = [...rows, ...chronicleEntries].sort((a, b) => b.seq - a.seq);
    // Ids, seals and times differ from ledger to ledger.
    return all.map(
      ({ character, type, events, command: { id, heads, digest, occurredAt, ...command } = events.at(-1) }) => ({
        character,
        ...command,
        type,
      }),
    );
  };
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);

  for (const [line, options, expected] of FIGHT) {
    const onRefusal = ({ detail }) => expect.unreachable(detail.en);
    await programOf("en", undefined, onRefusal).parseAsync([...line.split(" "), "--data", data], { from: "user" });
    const recorded = await latest(byShell);
    expect({ line, ...recorded[0] }).toMatchObject({ line, ...expected });

    // The app has buttons for sessions, and only the command line changes a character by a verb.
    const summary = await byApp.chronicle("madrid");
    const turn = { number: summary.turn };
    const reading = await readingOf(line, await byApp.table("madrid"), {
      chronicle: "madrid",
      turn,
      runsTheGame: true,
    });
    expect(reading.is).toBe(/^(session|change)/.test(line) ? "unclear" : "command");
    await play(byApp, reading.command ?? expected);
    expect(await latest(byApp)).toEqual(recorded);

    if (options) sara.sends(verbIn(line), options);
    else await play(byBot, expected);
    await eventually(async () => expect(await latest(byBot)).toEqual(recorded));
  }
  write.mockRestore();
  expect(await byApp.sheet("madrid", "tomas")).toMatchObject({ blood: { current: 8 }, track: { lethal: 1 } });
  expect(TABLE_VERBS.map(([name]) => name).filter((name) => !FIGHT.some(([line]) => verbIn(line) === name))).toEqual(
    [],
  );
});
