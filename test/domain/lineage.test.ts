import fc from "fast-check";
import { expect, it } from "vitest";
import { addEntry, sumOf } from "../../domain/character/sum.ts";
import { CharacterLineage } from "../../domain/history/character-lineage.ts";
import { stands } from "../../domain/history/lineage.ts";
import {
  applyEntry,
  ChronicleInMemory,
  effectsOf,
  evolveLineage,
  statusesInMemory,
  statusOf,
  UNREGISTERED,
} from "../../domain/index.ts";
import { remembered } from "../support/remembered.ts";
import { become, correct, give, hit, ignorePain, revert, rule, status } from "./vocabulary.ts";

// Random campaigns with every kind of mend, played by the rules alone.

const SEEDED = { seed: 20, numRuns: 150 };
const CAST = ["a", "b"];

const entry = fc.integer({ min: 2, max: 9 });
const blow = fc.integer({ min: 1, max: 4 }).map((levels) => hit(levels, "lethal"));

const onCharacter = fc.oneof(
  blow,
  fc.constantFrom({ type: "MoveHit", to: "" }, { type: "TransferBlood", to: "", points: 1 }),
  fc.constantFrom(
    become("torpor"),
    become("active"),
    ...[true, false].flatMap((on) => [status("staked", on), ignorePain(on)]),
  ),
  entry.map((number) => rule(number, "torpor")),
  { weight: 2, arbitrary: fc.tuple(entry, fc.oneof(blow, fc.constant(give(1)))).map((its) => correct(...its)) },
  { weight: 3, arbitrary: fc.option(entry, { nil: undefined }).map((number) => revert(number)) },
  { weight: 4, arbitrary: fc.option(entry, { nil: undefined }).map((entry) => ({ type: "ReinstateEntry", entry })) },
);

const commands = fc.array(
  fc.oneof(fc.constantFrom({ type: "UndoLatest" }, { type: "RedoLatest" }), {
    weight: 5,
    arbitrary: fc
      .tuple(fc.constantFrom(0, 0, 1), onCharacter)
      .map(([who, command]) => ({ ...command, character: CAST[who], ...("to" in command && { to: CAST[1 - who] }) })),
  }),
  { minLength: 30, maxLength: 60 },
);

/** The chronicle, and its entries in log order. Every property has the same seed, so each is played only once. */
const played = remembered((sent) => {
  const chronicle = new ChronicleInMemory();
  const opening = [
    { type: "CreateChronicle", name: "M" },
    ...CAST.map((name) => ({ type: "RegisterCharacter", name })),
  ];
  const entries = [...opening, ...sent]
    .flatMap((command) => chronicle.play({ chronicle: "m", ...command }).right?.steps ?? [])
    .map(({ order: { character }, after: { entry }, events }) => ({ character, entry, events }));
  return { chronicle, entries, of: (character) => entries.filter((each) => each.character === character) };
});

const always = (check) =>
  fc.assert(
    fc.property(commands, fc.nat(), (sent, number) => check(played(sent), number)),
    SEEDED,
  );

it("lets at most one form of an entry stand, on whichever character", () =>
  always(({ entries }) => {
    const statuses = statusesInMemory();
    for (const made of entries)
      evolveLineage(statuses, made, effectsOf(made.events), { state: "done", undoState: "undo" });
    const standing = entries.filter((made) => stands(statusOf(statuses, made)));
    for (const made of standing) {
      const { character, entry } = made;
      expect(statusOf(statuses, statusOf(statuses, made).first).standing).toEqual([{ character, entry }]);
    }
    const takenBack = entries.flatMap(({ character, events: [first] }) =>
      first.type === "EntryReverted" ? `${character}#${first.entry}` : [],
    );
    const forms = entries.filter(({ events }) => effectsOf(events).isForm);
    expect(standing).toEqual(forms.filter(({ character, entry }) => !takenBack.includes(`${character}#${entry}`)));
  }));

it("leaves each sheet with the settings that its standing entries make, in their places", () =>
  always(({ chronicle, of }) => {
    const settingsOf = ({ condition, ignoringPain, statuses = [] }) => ({ condition, ignoringPain, statuses });
    for (const character of CAST) {
      const [registration, ...rest] = of(character);
      const lineage = new CharacterLineage(character).add(of(character));
      const sum = rest
        .filter(({ entry }) => lineage.stands(entry))
        .sort((a, b) => lineage.statusOf(a.entry).home - lineage.statusOf(b.entry).home)
        .reduce(
          (sum, { entry, events }) => addEntry(sum, entry, events),
          sumOf(applyEntry(UNREGISTERED, registration.events)),
        );
      expect(settingsOf(chronicle.stateOf(character))).toEqual(settingsOf(sum.character));
    }
  }));

it("gives the same from results kept up to any entry, and the entries after it", () =>
  always(({ of }, number) => {
    const entries = of("a");
    const cut = number % entries.length;
    const kept = new CharacterLineage("a").add(entries.slice(0, cut));
    const told = (lineage) => [
      entries.map(({ entry }) => lineage.statusOf(entry)),
      ["vacant", "overflow", "ConditionSet", "status:staked"].flatMap((topic) =>
        [1, Infinity].map((most) => lineage.listed(topic, 0, most)),
      ),
    ];
    const before = told(kept);
    expect(told(new CharacterLineage("a", kept).add(entries.slice(cut)))).toEqual(
      told(new CharacterLineage("a").add(entries)),
    );
    expect(told(kept)).toEqual(before);
  }));
