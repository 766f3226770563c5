import { open, play } from "../support/ledger.ts";
import { drawn } from "./reading.ts";
import { register } from "./setting.ts";

export const [a, b, c] = ["a", "b", "c"].map((character) => (command) => ({ character, ...command }));

export const UNDO = { type: "UndoLatest" };
export const REDO = { type: "RedoLatest" };
export const NIGHT = { type: "StartNight" };

export const together = (...commands) => ({ type: "RecordTogether", commands });

let moves = 0;

/** Each has an id of its own, so that none is taken for a retry of the one before. */
export const move = (character, to, entry?) => ({ type: "MoveHit", character, to, entry, id: `move-${++moves}` });

/** Madrid in its first session with the vampires a, b and c, after some commands. */
export const threeOn = async (store, ...commands) => {
  const place = await store.create();
  const options = place.options();
  const ledger = await open(options);
  const cast = ["A", "B", "C"].map((name) => register(name));
  await play(ledger, { type: "CreateChronicle", name: "Madrid" }, ...cast, { type: "StartSession" }, ...commands);
  const restart = async () => (await ledger.close(), open(options));
  return { ledger, options, restart, another: () => open(place.options()) };
};

export const tracks = async (ledger) => (await ledger.table("madrid")).map(drawn);

export const pools = async (ledger) => (await ledger.table("madrid")).map(({ blood }) => blood.current);
