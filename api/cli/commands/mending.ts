import { findEvent } from "../../../domain/events.ts";
import { ownEvents } from "../../../ledger/door.ts";
import { misuse } from "../../../wording/cli.ts";
import { HEADING, HELP } from "../../../wording/help.ts";
import { text } from "../../../wording/text.ts";
import { drawAnswer } from "../draw/answer.ts";
import type { Flags, Shell } from "../shell.ts";
import { ON_CHARACTER, REASON, type Verbs } from "../verbs.ts";
import { choice, entryOf, isNumber, Misuse, number } from "../words.ts";
import { ATTACKER, COST, FROM_WORDS, SOURCE, TURN } from "./fight.ts";

const action = choice(["hit", "heal", "spend", "feed", "recover"], {
  hit: text("hit", "golpe"),
  heal: text("heal", "curar"),
  spend: text("spend", "gastar"),
  feed: text("feed", "alimentar"),
  recover: text("recover", "recuperar"),
});

const MOST_WORDS = { hit: 2, heal: 1, feed: 1, spend: Infinity, recover: Infinity };

const replacementOf = (words: readonly string[]): Flags => {
  const [first, ...rest] = words;
  if (first === undefined) throw new Misuse(misuse.badReplacement);
  const [verb, own] = isNumber(first) ? (["hit", words] as const) : [action(first), rest];
  if (own.length > MOST_WORDS[verb] || (verb === "hit" && own.length < 2)) throw new Misuse(misuse.badReplacement);
  return FROM_WORDS[verb](own);
};

const entryAt = async (shell: Shell, character: string, entry: number | undefined) =>
  entry === undefined ? undefined : (await shell.ledger.audit(await shell.chronicle(), { character, entry })).rows[0];

/** Says what the entry was, as a bare undo does. */
const revert = async (shell: Shell, character: string, entry: number | undefined, flags: Flags): Promise<void> => {
  const answer = await shell.send({ type: "RevertEntry", character, entry }, flags);
  const reverted = answer.ok ? findEvent(answer.events, "EntryReverted")?.entry : undefined;
  const old = await entryAt(shell, character, reverted).catch(() => undefined);
  const undone = old && [{ ...old, events: ownEvents(old.events) }];
  await shell.tell(answer, (accepted, lang) => drawAnswer({ ...accepted, undone }, lang));
};

/** `irena#2 1 bashing`, or `irena 2 1 bashing`. A hit corrected to a hit keeps its source and attacker. */
const correct = async (shell: Shell, target: string, words: string[], flags: Flags): Promise<void> => {
  const { name, entry: marked } = entryOf(target);
  const [first = "", second = ""] = words;
  if (marked === undefined && (!isNumber(first) || (words.length === 2 && second !== "heal")))
    throw new Misuse(misuse.needsEntry);
  const entry = marked ?? number(first);
  const replacement = replacementOf(marked === undefined ? words.slice(1) : words);
  const character = await shell.character(name);
  const old = replacement.type === "ApplyDamage" ? await entryAt(shell, character, entry) : undefined;
  const hit = findEvent(old?.events ?? [], "DamageApplied");
  const { source = hit?.source, attacker = hit?.attacker, turn, spread, override, blood, ...rest } = flags;
  const fields = { source, attacker, turn, spread, override, blood };
  await shell.record({ type: "CorrectEntry", character, entry, with: { ...replacement, ...fields } }, rest);
};

export const mendingCommands = (verbs: Verbs): void => {
  verbs.under(HEADING.mending);

  verbs.add(
    "undo [character] [entry]",
    HELP.undo,
    [REASON, ...ON_CHARACTER],
    async (shell, target: string | undefined, given: string | undefined, flags: Flags) => {
      if (target === undefined) return shell.record({ type: "UndoLatest" }, flags);
      const { name, entry } = entryOf(target);
      return revert(shell, await shell.character(name), given === undefined ? entry : number(given), flags);
    },
  );

  verbs.add(
    "correct <character#entry> <replacement...>",
    HELP.correct,
    [REASON, SOURCE, ATTACKER, ...TURN, COST, ...ON_CHARACTER],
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
