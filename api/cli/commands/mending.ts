import type { Command } from "../../../domain/commands.ts";
import { misuse } from "../../../wording/cli.ts";
import { FLAG, HEADING, HELP } from "../../../wording/help.ts";
import { NIGHT_FLAG } from "../../../wording/night-help.ts";
import { text } from "../../../wording/text.ts";
import type { Flags, Shell } from "../shell.ts";
import { type Flag, ON_CHARACTER, REASON, type Verbs } from "../verbs.ts";
import { choice, entryOf, isNumber, Misuse, number } from "../words.ts";
import { ATTACKER, COST, FROM_WORDS, HARM, SOURCE, TURN } from "./fight.ts";

const action = choice(["hit", "heal", "spend", "feed", "recover", "lose", "willpower"], {
  hit: text("hit", "golpe"),
  heal: text("heal", "curar"),
  spend: text("spend", "gastar"),
  feed: text("feed", "alimentar"),
  recover: text("recover", "recuperar"),
  lose: text("lose", "perder"),
  willpower: text("willpower", "voluntad"),
});

const MOST_WORDS = {
  hit: 2,
  heal: 1,
  feed: 1,
  spend: Infinity,
  recover: Infinity,
  lose: Infinity,
  willpower: Infinity,
};

const replacementOf = (words: readonly string[]): Flags => {
  const [first, ...rest] = words;
  if (first === undefined) throw new Misuse(misuse.badReplacement);
  const [verb, own] = isNumber(first) ? (["hit", words] as const) : [action(first), rest];
  if (own.length > MOST_WORDS[verb] || (verb === "hit" && own.length < 2)) throw new Misuse(misuse.badReplacement);
  return FROM_WORDS[verb](own);
};

/** `feed` corrects a transfer as a transfer, from either side. */
const isTransfer = async (shell: Shell, name: string, entry: number): Promise<boolean> => {
  const { rows } = await shell.ledger.audit(await shell.chronicle(), { character: await shell.character(name), entry });
  return rows.some(({ events }) => events.some((event) => "givenTo" in event || "takenFrom" in event));
};

export const REPLACEMENT_FLAGS: readonly Flag[] = [
  SOURCE,
  ATTACKER,
  ...TURN,
  COST,
  HARM,
  ["--regain", NIGHT_FLAG.regain],
];

/** What the words and `REPLACEMENT_FLAGS` put in an entry's place, and the flags that are left. */
export const replacementIn = async (
  shell: Shell,
  { name, entry }: { name: string; entry: number },
  words: readonly string[],
  { source, attacker, turn, spread, override, blood, harm, regain, ...rest }: Flags,
): Promise<{ replacement: Flags; rest: Flags }> => {
  const said = replacementOf(words);
  const replacement = {
    ...said,
    ...{ source, attacker, turn, spread, override, blood, harm },
    ...(said.type === "GainBlood" && (await isTransfer(shell, name, entry)) && { type: "TransferBlood" }),
    ...(said.type === "SpendWillpower" && regain === true && { type: "RegainWillpower" }),
  };
  return { replacement, rest };
};

/** `irena#2 1 bashing`, or `irena 2 1 bashing`. */
const correct = async (shell: Shell, target: string, words: string[], flags: Flags): Promise<void> => {
  const { name, entry: marked } = entryOf(target);
  const [first = "", second = ""] = words;
  if (marked === undefined && (!isNumber(first) || (words.length === 2 && second !== "heal")))
    throw new Misuse(misuse.needsEntry);
  const entry = marked ?? number(first);
  const { replacement, rest } = await replacementIn(
    shell,
    { name, entry },
    marked === undefined ? words.slice(1) : words,
    flags,
  );
  await shell.recordOn(name, { type: "CorrectEntry", entry, with: replacement, keep: true }, rest);
};

/** Alone, it means the chronicle's latest action. With a character, it means one entry. */
const latestOrEntry =
  (onChronicle: Command["type"], onCharacter: Command["type"]) =>
  (
    shell: Shell,
    target: string | undefined,
    given: string | undefined,
    { expectAction, ...rest }: Flags,
  ): Promise<void> => {
    const flags = { ...rest, expectedAction: expectAction };
    if (target === undefined) return shell.record({ type: onChronicle }, flags);
    const { name, entry } = entryOf(target);
    return shell.recordOn(name, { type: onCharacter, entry: given === undefined ? entry : number(given) }, flags);
  };

export const mendingCommands = (verbs: Verbs): void => {
  verbs.under(HEADING.mending);

  const flags: Flag[] = [REASON, ["--expect-action <action>", FLAG.expectAction], ...ON_CHARACTER];
  verbs.add("undo [character] [entry]", HELP.undo, flags, latestOrEntry("UndoLatest", "RevertEntry"));
  verbs.add("redo [character] [entry]", HELP.redo, flags, latestOrEntry("RedoLatest", "ReinstateEntry"));

  verbs.add(
    "correct <character#entry> <replacement...>",
    HELP.correct,
    [REASON, ...REPLACEMENT_FLAGS, ...ON_CHARACTER],
    correct,
  );

  verbs.add(
    "move <character[#entry]> <to>",
    HELP.move,
    [REASON, ...ON_CHARACTER],
    async (shell, target: string, to: string, flags: Flags) => {
      const { name, entry } = entryOf(target);
      await shell.recordOn(name, { type: "MoveHit", entry, to: await shell.character(to) }, flags);
    },
  );
};
