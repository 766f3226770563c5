import fc from "fast-check";
import { OUTCOMES } from "../../domain/commands.ts";
import { characterCommands, registrations } from "../domain/arbitraries.ts";
import { become, give, hit, ignorePain, rule, status } from "../domain/vocabulary.ts";
import { send } from "../ledger/setting.ts";
import { play } from "../support/ledger.ts";
import { always, bare, character, onEntry, ORDERS, weighted } from "./generators.ts";
import { CAST } from "./reference.ts";

// Campaigns played one command at a time. To the model's orders they add what the model does not know: any kind of
// character, rulings, sessions, forgotten entries, and mends that reach far back or mend a mend.

const FAR = 30;

const addressed = (commands) => fc.tuple(character, commands).map(([character, fields]) => ({ character, ...fields }));

const flags = fc.oneof(
  fc.constantFrom("active", "active", "torpor", "dead").map((condition) => become(condition)),
  fc.tuple(fc.constantFrom("staked", "frenzy", "blinded"), fc.boolean()).map((set) => status(...set)),
  fc.boolean().map((on) => ignorePain(on)),
);

const forgotten = fc
  .tuple(addressed(characterCommands), fc.integer({ min: 1, max: 2 }))
  .map(([command, forSession]) => ({ ...command, forSession }));

const blow = fc.tuple(fc.integer({ min: 1, max: 6 }), fc.constantFrom("bashing", "lethal")).map((its) => hit(...its));
const replacement = fc.oneof(blow, fc.constant(give(1)));

const stands = ({ revertedBy }) => revertedBy === null;

const moves = (reach) =>
  onEntry(
    character,
    (to) => ({ type: "MoveHit", to }),
    ({ isHit }) => isHit,
    reach,
  );

export const EVERY_ORDER = weighted(
  [20, ORDERS],
  [10, always(addressed(characterCommands))],
  [3, always(addressed(blow))],
  [3, always(addressed(flags))],
  [3, always(forgotten)],
  [2, always(fc.constantFrom({ type: "StartSession" }, { type: "StartSession" }, { type: "EndSession" }))],
  [1, always(addressed(fc.constantFrom({ type: "ReinstateEntry" }, { type: "RevertEntry" })))],
  [
    3,
    fc.constantFrom(...OUTCOMES).map((outcome) => (entries) => {
      const open = entries.find(({ overflows }) => overflows);
      return open && { command: { character: open.character, ...rule(open.entry, outcome) } };
    }),
  ],
  [4, bare("RevertEntry", stands, FAR)],
  [4, bare("ReinstateEntry", (entry) => !stands(entry), FAR)],
  [3, onEntry(replacement, (fields) => ({ type: "CorrectEntry", with: fields, keep: true }), stands, FAR)],
  [1, moves(FAR)],
);

/** Few entries, each mended again and again, so that its forms meet. */
const SECOND_THOUGHTS = weighted(
  [
    1,
    always(
      addressed(
        fc.oneof(
          blow,
          flags,
          character.map((to) => give(1, to)),
        ),
      ),
    ),
  ],
  [3, bare("RevertEntry", stands, 1)],
  [4, bare("ReinstateEntry", (entry) => !stands(entry), 4)],
  [2, onEntry(replacement, (fields) => ({ type: "CorrectEntry", with: fields }), stands, 1)],
  [1, moves(1)],
  [3, always(fc.constantFrom({ type: "UndoLatest" }, { type: "RedoLatest" }))],
);

const vampire = fc.constant({ type: "RegisterCharacter", willpower: 5 });

export const campaigns = (mixes = [EVERY_ORDER, EVERY_ORDER, SECOND_THOUGHTS], minLength = 0) =>
  fc.noBias(
    fc.record({
      cast: fc.tuple(vampire, weighted([1, vampire], [1, registrations]), weighted([1, vampire], [2, registrations])),
      orders: fc.oneof(
        ...mixes.map((orders) => fc.array(orders, { minLength, maxLength: Math.max(160, minLength), size: "max" })),
      ),
    }),
  );

const latestEntries = async (ledger) =>
  (await ledger.audit("madrid", { order: "desc", limit: 2 * FAR })).rows.map(({ events, ...row }) => ({
    ...row,
    isHit: events.some(({ type }) => type === "DamageApplied"),
    isTransfer: events.some(({ givenTo, takenFrom }) => givenTo ?? takenFrom),
    overflows: events.some(({ type }) => type === "OverflowReferred"),
  }));

/** Plays a campaign as Madrid, and yields each command that was accepted. Many are refused. */
export async function* played(ledger, { cast, orders }) {
  const joining = CAST.map((name, nth) => ({ ...cast[nth], name, character: name }));
  for (const command of [{ type: "CreateChronicle", name: "Madrid" }, ...joining, { type: "StartSession" }]) {
    await play(ledger, command);
    yield command;
  }
  for (const order of orders) {
    const { command } = order(await latestEntries(ledger)) ?? {};
    if (command && (await send(ledger, command)).ok) yield command;
  }
}
