import fc from "fast-check";
import { become, feed, heal, hit, rest, spend, spread } from "../domain/vocabulary.ts";
import { open, play } from "../support/ledger.ts";
import { send } from "./table.ts";

// Random campaigns in which every kind of command meets every kind of mend. A move is a function of the audit so far.

const CAST = ["ana", "beto", "cruz"];
const who = fc.constantFrom(...CAST);
const few = fc.integer({ min: 1, max: 4 });
const damage = fc.constantFrom("bashing", "lethal", "aggravated");
const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

export const replacements = weighted(
  [5, fc.tuple(few, damage).map((blow) => hit(...blow))],
  [2, few.map((points) => heal(points, spread))],
  [2, fc.constantFrom(heal(1, { turn: "1" }), spend(1, { turn: "1" }), spend(2, spread))],
  [2, few.map((points) => feed(points))],
  [1, fc.tuple(few, damage).map(([levels, type]) => rest(levels, type, { blood: 0 }))],
  [1, fc.constantFrom({ type: "SpendWillpower", points: 1 }, { type: "LoseBlood", points: 1, reason: "bled" })],
);

const members = fc
  .tuple(
    who,
    weighted(
      [12, replacements],
      [2, fc.record({ type: fc.constant("TransferBlood"), to: who, points: few, harm: fc.nat(2) })],
      [1, fc.record({ type: fc.constant("SetStatus"), status: fc.constantFrom("frenzy", "staked"), on: fc.boolean() })],
      [1, fc.constantFrom(become("torpor"), become("dead"), become("active"), become("active"))],
      [
        1,
        fc.constantFrom(
          { type: "RevertEntry" },
          { type: "ChangeCharacter", generation: 9 },
          hit(1, "lethal", { forSession: 1 }),
        ),
      ],
      [1, fc.record({ type: fc.constant("MoveHit"), to: who })],
    ),
  )
  .map(([character, command]) => ({ character, ...command }));

const always = (commands) => commands.map((command) => () => command);

const onEntry = (fields, suits = ({ entry }) => entry > 0) =>
  fc.tuple(fc.nat(12), fields).map(([back, command]) => (rows) => {
    const suitable = rows.filter(suits);
    const { character, entry } = suitable.at(-1 - (back % suitable.length)) ?? rows[0];
    return { character, [command.outcome ? "case" : "entry"]: entry, ...command };
  });

const moves = weighted(
  [16, always(members)],
  [
    3,
    always(fc.array(members, { minLength: 2, maxLength: 3 }).map((commands) => ({ type: "RecordTogether", commands }))),
  ],
  [6, always(fc.constantFrom("UndoLatest", "UndoLatest", "RedoLatest", "StartNight").map((type) => ({ type })))],
  [3, always(fc.constantFrom({ type: "StartSession" }, { type: "StartSession" }, { type: "EndSession" }))],
  [
    1,
    always(
      fc.constantFrom(
        { type: "SetTurn", turn: 1 },
        { type: "SetTurn", turn: 2 },
        { type: "SetHouseRules", wakingBloodCost: 2 },
      ),
    ),
  ],
  [
    2,
    onEntry(
      fc
        .oneof(replacements, fc.constant({ type: "TransferBlood", points: 1 }))
        .map((each) => ({ type: "CorrectEntry", with: each })),
    ),
  ],
  [2, onEntry(fc.constantFrom({ type: "RevertEntry" }, { type: "ReinstateEntry" }))],
  [
    3,
    onEntry(
      fc.constantFrom("dismiss", "apply", "upgrade", "torpor").map((outcome) => ({ type: "RuleOnOverflow", outcome })),
      ({ events }) => events.some(({ type }) => type === "OverflowReferred"),
    ),
  ],
);

export const auditOf = async (ledger) => (await ledger.audit("madrid", { limit: 1000 })).rows;

/** Plays each of some seeded campaigns in a ledger of its own. */
export async function* campaigns(seed, count, length = 60) {
  for (const drawn of fc.sample(fc.noBias(fc.array(moves, { minLength: length, maxLength: length })), {
    seed,
    numRuns: count,
  })) {
    const ledger = await open({ memory: true });
    await play(
      ledger,
      { type: "CreateChronicle", name: "Madrid" },
      { type: "RegisterCharacter", name: "Ana", willpower: 5 },
      { type: "RegisterCharacter", name: "Beto", generation: 8, boxes: { bruised: 2 } },
      { type: "RegisterCharacter", name: "Cruz", kind: "ghoul", npc: true },
      { type: "StartSession" },
    );
    for (const move of drawn) await send(ledger, move(move.length > 0 ? await auditOf(ledger) : []));
    yield ledger;
    await ledger.close();
  }
}
