import { expect, it } from "vitest";
import { RULES } from "../../wording/rules.ts";
import {
  become,
  change,
  correct,
  feed,
  give,
  heal,
  hit,
  lose,
  regain,
  rest,
  revert,
  rule,
  spend,
  spread,
  status,
  strive,
} from "../domain/vocabulary.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { REDO, together, UNDO } from "./acting.ts";
import { register, send } from "./setting.ts";

// A row is a reason, the words of its advice, what came before, the command that is refused, and each way to follow the advice.

const AGAIN = { type: "the refused command" };
const rafael = (command) => ({ character: "rafael", ...command });
const back = (entry?) => ({ type: "ReinstateEntry", entry });
const move = (to, entry?) => ({ type: "MoveHit", to, entry });
const retcon = (entry, other?) => ({ type: "Retcon", entry, with: other });
const turn = (turn, expectedTurn?) => ({ type: "SetTurn", turn, expectedTurn });
const [START, END] = [{ type: "StartSession" }, { type: "EndSession" }];
const [L1, L2, L7, L8] = [1, 2, 7, 8].map((levels) => hit(levels, "lethal"));
const ALLOWED = spend(1, { override: "a last effort" });
const MORTAL = change({ kind: "mortal", spill: true });
const TWENTY = Array.from({ length: 20 }, (_, nth) => status(`mark ${nth}`));

// prettier-ignore
const ADVICE = [
  ["malformed", "levels", [], hit(0, "lethal"), [L1]],
  ["nothingGiven", "at least one field", [], change({}), [change({ npc: true })]],
  ["notOfThisKind", "Leave it out, or change the kind", [], register("Ana", { kind: "ghoul", generation: 9 }), [register("Ana", { kind: "ghoul" })], [register("Ana", { generation: 9 })]],
  ["badOpening", "Check the opening figures", [], register("Ana", { blood: 11 }), [register("Ana", { blood: 10 })]],
  ["unknownChronicle", "lisbon", [], { ...START, chronicle: "lisbon" }, [{ type: "CreateChronicle", chronicle: "lisbon", name: "Lisbon" }, AGAIN]],
  ["unknownCharacter", "zoe", [], { ...L1, character: "zoe" }, [register("Zoe"), AGAIN]],
  ["unknownSession", "Name one that was started", [], { ...L1, forSession: 2 }, [{ ...L1, forSession: 1 }]],
  ["unknownCase", "Choose from 2", [L8], rule(3, "dismiss"), [rule(2, "dismiss")]],
  ["unknownEntry", "from 1 to 2", [L1], revert(3), [revert(2)]],
  ["chronicleExists", "another name or id", [], { type: "CreateChronicle", name: "Madrid" }, [{ type: "CreateChronicle", name: "Madrid", chronicle: "m2" }]],
  ["characterExists", "another name or id", [], register("Irena"), [register("Irene")], [register("Irena", { character: "twin" })]],
  ["sessionExists", "such as 2", [], { ...START, number: 1 }, [{ ...START, number: 2 }]],
  ["staleEntry", "latest entry is 1", [], { ...L1, expectedEntry: 2 }, [{ ...L1, expectedEntry: 1 }]],
  ["notEnoughBlood", "Feed first, or spend less", [lose(9)], spend(2, spread), [feed(1), AGAIN], [spend(1)]],
  ["notEnoughBlood", "with an override. Feed first.", [change({ generation: 15 }), lose(6)], spend(1), [feed(1), AGAIN], [ALLOWED]],
  ["notEnoughBlood", "Spend 10 at most, and feed between", [hit(3, "aggravated")], rest(3, "aggravated"), [rest(2, "aggravated"), feed(5), rest(1, "aggravated")]],
  ["turnLimit", "in another turn", [spend(1, { turn: "1" })], spend(1, { turn: "1" }), [spend(1, { turn: "2" })], [spend(1, spread)], [ALLOWED]],
  ["turnLimit", "Spend 1 a turn", [], spend(2), [spend(1), spend(1)], [spend(2, spread)], [{ ...ALLOWED, points: 2 }]],
  ["staleTurn", "Move it from there", [turn(3)], turn(2, 1), [turn(2, 3)]],
  ["staleTurn", "Start a new fight", [], turn(2, 1), [turn(1, null)]],
  ["nothingToHeal", "Ask for 1 at most. Aggravated damage needs a recovery", [L1, hit(1, "aggravated")], heal(2, spread), [heal(1), rest(1, "aggravated")]],
  ["nothingToRecover", "holds 1 lethal", [L1], rest(2, "lethal"), [rest(1, "lethal")]],
  ["dead", "undo it or set the condition", [become("dead")], L1, [UNDO, AGAIN], [become("active"), AGAIN]],
  ["deadNotTorpid", "another outcome, or undo the death", [L8, become("dead")], rule(2, "torpor"), [rule(2, "dismiss")], [UNDO, AGAIN]],
  ["noPool", "a recovery that costs no blood", [MORTAL, L1], rest(1, "lethal", { blood: 1 }), [rest(1, "lethal")]],
  ["noPool", "change the kind", [MORTAL], feed(1), [change({ kind: "ghoul" }), AGAIN]],
  ["cannotAct", "First set the condition to active, or", [become("torpor")], spend(1), [become("active"), AGAIN], [ALLOWED]],
  ["cannotAct", "First take the staked status off, or", [status("staked")], spend(1), [status("staked", false), AGAIN], [ALLOWED]],
  ["cannotAct", "First heal a level, or", [L7], spend(1), [heal(1), AGAIN], [ALLOWED]],
  ["cannotAct", "First grant a recovery of an aggravated level", [hit(7, "aggravated")], spend(1), [rest(1, "aggravated"), AGAIN]],
  ["cannotAct", "set the condition to active and heal a level", [L8, rule(2, "torpor")], spend(1), [become("active"), heal(1), AGAIN]],
  ["wouldNotFit", "Add spill", [], change({ bloodMax: 5 }), [change({ bloodMax: 5, spill: true })]],
  ["wouldNotFit", "Take one off first", TWENTY, status("frenzy"), [status("mark 1", false), AGAIN]],
  ["wouldNotFit", "or the sheet first", [L7], change({ boxes: { hurt: 0 } }), [heal(1), AGAIN]],
  ["closed", "reopen it", [{ type: "CloseChronicle" }], START, [{ type: "ReopenChronicle" }, AGAIN]],
  ["notClosed", "Play on", [], { type: "ReopenChronicle" }, [START]],
  ["noOpenSession", "Start one first", [END], END, [START, AGAIN]],
  ["noMoreSessions", "Give an unused number", [{ ...START, number: 1_000_000 }], START, [{ ...START, number: 2 }]],
  ["neverReverted", "Change or retire", [], revert(1), [change({ retired: true })]],
  ["neverReverted", "Reinstate the entry", [L1, revert()], revert(3), [back(2)]],
  ["alreadyReverted", "work on entry 3", [L1, correct(2, L2)], revert(2), [revert(3)]],
  ["rulingStands", "Revert entry 3 first", [L8, rule(2, "torpor")], revert(2), [revert(3), AGAIN]],
  ["changedSince", "Revert that first, or change", [change({ name: "Ana" }), change({ name: "Bea" })], revert(2), [revert(3), AGAIN], [change({ name: "Irena" })]],
  ["alreadyGone", "later entries first, or correct this one", [L2, heal(1)], revert(2), [revert(3), AGAIN], [correct(2, L1)]],
  ["outOfRange", "later entries first, or correct this one", [lose(2), feed(1)], revert(2), [revert(3), AGAIN], [correct(2, lose(1))]],
  ["stillStands", "Name one that has", [L1, L2, revert()], back(2), [back(3)]],
  ["replacementStands", "Revert entry 3 first, or correct it", [L1, correct(2, L2)], back(2), [revert(3), AGAIN], [correct(3, L1)]],
  ["movedAway", "Move it back from there", [L1, move("rafael")], back(2), [rafael(move("irena"))]],
  ["caseClosed", "Bring back the hit", [L8, rule(2, "dismiss"), revert(3), revert(2)], back(3), [back(2), AGAIN]],
  ["caseClosed", "revert the later ruling", [L8, rule(2, "dismiss"), revert(3), rule(2, "torpor")], back(3), [revert(5), AGAIN]],
  ["nothingToClear", "Reinstate the hits first", [L1, heal(1), revert(3), revert(2)], back(3), [back(2), AGAIN]],
  ["noRoomToPutBack", "later entries first, or enter it anew", [L2, revert(), L7], back(2), [revert(4), AGAIN], [L2]],
  ["notAHit", "Name the entry of one that stands", [L1, lose(1)], move("rafael", 3), [move("rafael", 2)]],
  ["sameCharacter", "Name another character", [L1], move("irena"), [move("rafael")]],
  ["staleAction", "try again", [L1], { ...UNDO, expectedAction: "irena#1" }, [{ ...UNDO, expectedAction: "irena#2" }]],
  ["unclearSupposition", "or leave it out", [L1], retcon(2), [retcon(2, L2)], [{ ...retcon(2), without: true }]],
  ["cannotStandIn", "Give all its fields", [L1], retcon(2, { type: "TransferBlood", points: 1 }), [retcon(2, give(1, "rafael"))]],
  ["sessionStillOpen", "Name the entry", [], { ...retcon(undefined, L1), forSession: 1 }, [{ ...retcon(1, L1), after: true }]],
  ["untilTooEarly", "Name a later one", [L1], { ...retcon(2, L2), until: "irena#1" }, [{ ...retcon(2, L2), until: "irena#2" }]],
  ["nothingToRetcon", "nothing to record", [L1], retcon(2, L1), [retcon(2, L2)]],
  ["groupSize", "at least one command", [], together(), [together(rafael(L1))]],
  ["inGroup", "Command 1 of the group", [rafael(become("dead"))], together(rafael(L1)), [UNDO, AGAIN]],
  ["ownBlood", "Name another character", [], give(1, "irena"), [give(1, "rafael")]],
  ["notThatMuchBlood", "Take 10 at most", [], give(11, "rafael"), [give(10, "rafael")]],
  ["notThatMuchBlood", "must feed first", [lose(10)], lose(1), [feed(1), AGAIN]],
  ["notATransfer", "Revert the entry, and enter the transfer anew", [lose(1)], correct(2, give(1, "rafael")), [revert(2), give(1, "rafael")]],
  ["halfOfTransfer", "with a TransferBlood between the same two, or revert it", [give(2, "rafael")], correct(2, lose(1)), [correct(2, give(1, "rafael"))], [revert(2), lose(1)]],
  ["onOtherHalf", "on Rafael's it cannot be. Without entry 3", [rafael(lose(2)), give(2, "rafael"), rafael(lose(10))], revert(2), [rafael(revert(4)), AGAIN]],
  ["noWillpower", "give a rating first", [], strive(1), [change({ willpower: 1 }), AGAIN]],
  ["notEnoughWillpower", "Regain some first", [change({ willpower: 2 }), strive(1)], strive(2), [regain(1), AGAIN], [strive(1)]],
  ["nothingToRevert", "See the log", [], revert(), [L1, AGAIN]],
  ["nothingToPutBack", "See the log", [], REDO, [L1, UNDO, AGAIN]],
];

/** Each needs a setting of its own, or never reaches a caller. */
const ELSEWHERE = [
  "chronicleFull",
  "tooManyCases",
  "notYourEntry",
  "transferAbandoned",
  "notCharged",
  "turnTooOld",
  "notInThisFight",
  "notYoursToUndo",
  "tooFarBack",
  "retconTooLarge",
  "cannotCarry",
  "needsPlan",
];

const addressed = (command) =>
  /Chronicle|Session|Latest|Together|Register|Turn/.test(command.type) ? command : { character: "irena", ...command };

it.each(ADVICE)("%s: the advice «%s» works", async (_, words, given, refused, ...ways) => {
  for (const way of ways) {
    const ledger = await open({ memory: true });
    await play(ledger, ...MADRID, ...given.map(addressed));
    expect(await send(ledger, addressed(refused))).toMatchObject({ ok: false, detail: expect.stringContaining(words) });
    expect((await play(ledger, ...way.map((step) => addressed(step === AGAIN ? refused : step)))).ok).toBe(true);
  }
});

it("has a row for every reason to refuse", () => {
  const covered = new Set([...ADVICE.map(([reason]) => reason), ...ELSEWHERE]);
  expect(Object.keys(RULES).filter((reason) => !covered.has(reason))).toEqual([]);
});
