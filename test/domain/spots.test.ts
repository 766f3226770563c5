import { describe, expect, it } from "vitest";
import { at, givenTable } from "./table.ts";
import { END, give, hit, NIGHT, START } from "./vocabulary.ts";

// The chronicle and its three characters have the first four places.

const spotOf = (history, request) =>
  givenTable(...history)
    .chronicle.source({}, [], { character: "a", ...request })
    .supply({ need: "spot" }).spot;
const SHOT = at("a", hit(1, "lethal"));

describe("a what-if in memory", () => {
  it("starts at the giver's half of a transfer, whichever half it names", () => {
    const history = [at("a", give(1, "b"))];
    expect(spotOf(history, { character: "b", entry: 2 }).right).toMatchObject({ first: 6, place: 7 });
    expect(spotOf(history, { entry: 2 }).right).toMatchObject({ first: 6, place: 6 });
  });

  it("goes through the chronicle's own entries from its change on, and without their marks", () => {
    const { chronicle, own } = spotOf([START, SHOT, NIGHT, END], { entry: 2 }).right;
    expect(chronicle).toMatchObject({ entry: 2, session: 1, night: 0 });
    expect(own.map(({ entry, events }) => [entry, ...events.map(({ type }) => type)])).toEqual([
      [3, "NightStarted"],
      [4, "NightCompleted"],
      [5, "SessionEnded"],
    ]);
  });

  it("puts a forgotten entry at its session's end, and starts just before that", () => {
    expect(spotOf([START, NIGHT, END], { forSession: 1 }).right).toMatchObject({
      anchor: { entry: 5 },
      chronicle: { entry: 4, session: 1 },
      own: [{ entry: 5 }],
    });
  });

  it("has no end for the session that is open", () => {
    expect(spotOf([START, START], { forSession: 2 }).left).toEqual({
      code: "invalid",
      reason: "sessionStillOpen",
      session: 2,
    });
  });
});
