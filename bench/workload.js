import { randomUUID } from "node:crypto";

/** A round of three commands makes four events, and leaves the sheet as it found it. */
const ROUND = [
  { type: "ApplyDamage", damage: "lethal", levels: 1, source: "pistol", attacker: "c0" },
  { type: "SpendBloodToHeal", points: 1 },
  { type: "GainBlood", points: 1, source: "herd" },
];

export const EVENTS_A_COMMAND = 4 / 3;

const commandFor = (chronicle, character, turn) => ({
  ...(turn === 0 ? { type: "RegisterCharacter", name: character } : ROUND[(turn - 1) % ROUND.length]),
  chronicle,
  character,
  id: randomUUID(),
});

/** Turns `from` to `to` of a fight in which everyone acts once a turn. Turn 0 registers them. */
export function* fight(chronicle, characters, from, to) {
  for (let turn = from; turn < to; turn++) {
    for (let nth = 0; nth < characters; nth++) yield commandFor(chronicle, `c${nth}`, turn);
  }
}

/** 200 streams of ten events in each chronicle. */
export const shortFights = (chronicles) => chronicles.flatMap((chronicle) => [...fight(chronicle, 200, 0, 8)]);

/** So many callers, each taking the next command as soon as its last one is answered. */
export const drive = (commands, callers, send) => {
  const queue = commands[Symbol.iterator]();
  const caller = async (_, nth) => {
    for (let next = queue.next(); !next.done; next = queue.next()) await send(next.value, nth);
  };
  return Promise.all(Array.from({ length: callers }, caller));
};

export const timed = async (work) => {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
};

const names = (prefix, count) => Array.from({ length: count }, (_, nth) => `${prefix}-${nth}`);

/** Commands a second on short streams, after one chronicle of warming up. Every contender runs this same script. */
export const rateOf = async ({ create, send, settle }, callers, chronicles = 10) => {
  const [warm, measured] = [names("warm", 1), names("measured", chronicles)];
  for (const chronicle of [...warm, ...measured]) await create(chronicle);
  await drive(shortFights(warm), callers, send).then(settle);
  const commands = shortFights(measured);
  return commands.length / (await timed(() => drive(commands, callers, send).then(settle)));
};

export const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1];
