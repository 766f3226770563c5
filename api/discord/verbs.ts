import { runsTheGame } from "../../ledger/door.ts";
import { type Call, characterOf, namedBy, type Post } from "./call.ts";
import { log, recap, sheet, table } from "./reading.ts";
import { record } from "./recording.ts";
import { seat, unlink, unseat } from "./seating.ts";
import { type Sent, spendWaysOut } from "./ways-out.ts";

// From each slash command to the ledger's. Options are named as the fields that they fill, and the ledger decodes them.

type Verb = (call: Call) => Promise<Post[]>;

const turnOf = async ({ ledger, chronicle }: Call): Promise<number | null> => (await ledger.chronicle(chronicle)).turn;

/** On one character, and labelled with the table's turn. */
const inTurn = async (call: Call, command: Sent): Promise<Sent> => ({
  ...command,
  character: await characterOf(call),
  turn: (await turnOf(call))?.toString(),
});

const spending =
  (defaults: Sent): Verb =>
  async (call) => {
    const command = await inTurn(call, { ...defaults, ...call.options });
    return record(call, command, (refusal) => spendWaysOut(command, refusal, call));
  };

const hit: Verb = async (call) => {
  const { type: damage, ...fields } = call.options;
  return record(call, await inTurn(call, { ...fields, type: "ApplyDamage", damage }));
};

const feed: Verb = async (call) => {
  const { from, ...fields } = call.options;
  const [taker, giver] = [await characterOf(call), await namedBy(call, "from")];
  const command =
    giver === undefined
      ? { type: "GainBlood", character: taker }
      : { type: "TransferBlood", character: giver, to: taker };
  return record(call, { ...fields, ...command });
};

const status: Verb = async (call) =>
  record(call, { on: true, ...call.options, type: "SetStatus", character: await characterOf(call) });

const undo: Verb = async (call) => {
  const { character, entry } = call.options;
  if (runsTheGame(call.ledger.caller) && (character ?? entry) === undefined)
    return record(call, { type: "UndoLatest" });
  return record(call, { type: "RevertEntry", character: await characterOf(call), entry });
};

const turn: Verb = async (call) => {
  const { number, clear } = call.options;
  return record(call, { type: "SetTurn", turn: clear === true ? null : (number ?? ((await turnOf(call)) ?? 0) + 1) });
};

const onChronicle =
  (type: string): Verb =>
  (call) =>
    record(call, { ...call.options, type });

/** By a command's English name, with its subcommand. `/link` is apart, since it is for someone who has no seat yet. */
export const VERBS: ReadonlyMap<string, Verb> = new Map(
  Object.entries({
    hit,
    heal: spending({ type: "SpendBloodToHeal", points: 1 }),
    spend: spending({ type: "SpendBlood" }),
    feed,
    status,
    sheet,
    table,
    undo,
    log,
    turn,
    night: onChronicle("StartNight"),
    "session start": onChronicle("StartSession"),
    "session end": onChronicle("EndSession"),
    recap,
    unlink,
    seat,
    unseat,
  }),
);
