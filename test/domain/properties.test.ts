import fc from "fast-check";
import * as E from "fp-ts/lib/Either.js";
import { describe, expect, it } from "vitest";
import { Sheet } from "../../domain/character/sheet.ts";
import { Character } from "../../domain/character/state.ts";
import { countsOf } from "../../domain/character/track.ts";
import { CharacterEvent, findEvent } from "../../domain/events.ts";
import { applyEntry, decodeCommand, idOf, UNREGISTERED } from "../../domain/index.ts";
import { LIMITS } from "../../domain/limits.ts";
import { remembered } from "../support/remembered.ts";
import { characterCommands, registrations } from "./arbitraries.ts";
import { given } from "./scenario.ts";
import { heal, hit, revert, rule, spread, wake } from "./vocabulary.ts";

const SEEDED = { seed: 20, numRuns: 200 };

const commands = fc.oneof(
  { weight: 15, arbitrary: characterCommands },
  fc.integer({ min: 1, max: 9 }).map((night) => wake(night)),
);

const entry = fc.integer({ min: 2, max: 12 });

/** Few kinds of command on a crowded track, so that reversals often meet boxes that were healed or upgraded since. */
const secondThoughts = fc.oneof(
  fc.tuple(fc.integer({ min: 1, max: 5 }), fc.constantFrom("bashing", "lethal")).map((blow) => hit(...blow)),
  fc.constantFrom(heal(1), heal(2, spread)),
  fc.tuple(entry, fc.constantFrom("apply", "upgrade")).map((ruling) => rule(...ruling)),
  entry.map((number) => revert(number)),
);

const fights = fc.oneof(...[commands, secondThoughts].map((each) => fc.array(each, { maxLength: 40, size: "max" })));

/** Every property has the same seed, so each fight is played only once. */
const stepsOf = remembered((registration, fight) => {
  let before = given(registration);
  return fight.flatMap((command) => {
    const decision = before.decide(command);
    if (E.isLeft(decision)) return [];
    const step = { before, command, events: decision.right, after: before.record(decision.right) };
    before = step.after;
    return [step];
  });
});

/** Runs a check on every accepted command of random fights. */
const forEveryEntry = (check) =>
  fc.assert(
    fc.property(registrations, fights, (registration, fight) => stepsOf(registration, fight).forEach(check)),
    SEEDED,
  );

describe("after any entry", () => {
  it("the track is packed from the top, and within its boxes", () => {
    forEveryEntry(({ after: { sheet, character } }) => {
      const drawn = sheet.track.boxes.map(({ damage }) => damage?.[0] ?? "-").join("");
      expect(drawn).toMatch(/^a*l*b*-*$/);
      expect(drawn.replaceAll("-", "")).toHaveLength(character.track.length);
    });
  });

  it("the blood is within the pool", () => {
    forEveryEntry(({ after: { character } }) => {
      expect(character.blood).toBeGreaterThanOrEqual(0);
      expect(character.blood).toBeLessThanOrEqual(character.profile.bloodMax);
    });
  });

  it("the levels entered equal those applied plus those that overflowed", () => {
    forEveryEntry(({ command, events, after }) => {
      const entered = command.with ?? command;
      if (entered.type !== "ApplyDamage") return;
      const excess = findEvent(events, "OverflowReferred")?.levels ?? 0;
      expect(findEvent(events, "DamageApplied").levels + excess).toBe(entered.levels);
      if (excess > 0 && !command.with) expect(after.sheet.track.boxes.at(-1).damage).not.toBeNull();
    });
  });

  it("no box and no case belongs to a hit that was reverted", () => {
    forEveryEntry(({ after }) => {
      const { track, cases } = after.character;
      const hits = [...track.map(({ hit }) => hit), ...cases.map((open) => open.case)];
      expect(hits.filter((hit) => after.revertedBy(hit))).toEqual([]);
    });
  });

  it("its reversal restores the sheet", () => {
    forEveryEntry(({ before, command, after }) => {
      if (["RevertEntry", "CorrectEntry"].includes(command.type)) return;
      expect(after.and(revert()).sheet).toEqual({ ...before.sheet, entry: before.sheet.entry + 2 });
    });
  });

  it("correcting a hit or a feeding to itself leaves the levels, the blood and the cases", () => {
    const standing = ({ sheet: { track, blood, openCases } }) => [
      track.boxes.map(({ damage }) => damage),
      blood,
      openCases.map(({ levels }) => levels),
    ];
    forEveryEntry(({ command, after }) => {
      if (!["ApplyDamage", "GainBlood"].includes(command.type)) return;
      const corrected = after.and({ type: "CorrectEntry", entry: after.character.entry, with: command });
      expect(standing(corrected)).toEqual(standing(after));
    });
  });

  it("the events survive JSON, pass their codec and fold to the same state", () => {
    forEveryEntry(({ after }) => {
      const stored = JSON.parse(JSON.stringify(after.entries));
      // Those between have had their turn.
      expect([...stored[0], ...stored.at(-1)].flatMap((event) => CharacterEvent.faults(event, []))).toEqual([]);
      expect(stored.reduce(applyEntry, UNREGISTERED)).toStrictEqual(after.character);
      expect([...Character.faults(after.character, []), ...Sheet.faults(after.sheet, [])]).toEqual([]);
    });
  });

  it("each option of an open case is what that ruling then leaves", () => {
    forEveryEntry(({ after }) => {
      const open = after.sheet.openCases.at(-1);
      for (const option of open?.options ?? []) {
        const { sheet, character, entries } = after.and(rule(open.case, option.outcome));
        const { level, penalty, condition } = sheet;
        const track = countsOf(character.track);
        const { outcome, dropped } = entries.at(-1)[0];
        expect(option).toEqual({ outcome, track, level, penalty, condition, dropped });
      }
    });
  });
});

describe("any command", () => {
  const ADDRESS = { chronicle: "madrid", character: "irena" };

  it("from the arbitraries decodes", () => {
    fc.assert(
      fc.property(fc.oneof(characterCommands, registrations), (command) =>
        E.isRight(decodeCommand({ ...ADDRESS, ...command })),
      ),
      SEEDED,
    );
  });

  it("with one field spoiled decodes, or is refused with a fault in that field", () => {
    const field = fc.oneof(fc.constantFrom("levels", "points", "with", "boxes", "occurredAt", "entry"), fc.string());
    fc.assert(
      fc.property(characterCommands, field, fc.jsonValue(), (command, name, value) => {
        const decoded = decodeCommand({ ...ADDRESS, ...command, [name]: value });
        if (E.isLeft(decoded)) expect(new Set(decoded.left.faults.map(({ path }) => path[0]))).toEqual(new Set([name]));
      }),
      SEEDED,
    );
  });
});

describe("the id of any text", () => {
  const awkward = fc.constantFrom(..."aZ9 -ßẞİıǿΣςйﬃ½㎒ﷺ한\u1112\u1161\u0301\u0345\u3099\u093c\ufe0f", "\ud800");
  const texts = fc.oneof(
    ...["binary", "grapheme", awkward].map((unit) => fc.string({ unit, maxLength: LIMITS.name, size: "max" })),
  );

  it("is its own id, and within the limit", () => {
    fc.assert(
      fc.property(texts, (text) => {
        const id = idOf(text);
        expect(idOf(id)).toBe(id);
        expect(Buffer.byteLength(id)).toBeLessThanOrEqual(LIMITS.id);
      }),
      { ...SEEDED, numRuns: 600 },
    );
  });
});
