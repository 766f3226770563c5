import { LIMITS } from "../../../domain/limits.ts";
import { numbered } from "../../../domain/names.ts";
import type { Accepted, Answer } from "../../../ledger/door.ts";
import { PROFILE, profileOf } from "../../../verbs/chronicle.ts";
import { misused, param } from "../../../verbs/params.ts";
import { everyoneMeant } from "../../../verbs/table.ts";
import { type Draft, REMARKS } from "../../../verbs/verb.ts";
import { between, counts, number, text, toggle, words } from "../../../verbs/words.ts";
import { misuse } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { DAMAGE } from "../../../wording/terms.ts";
import { unclear } from "../../../wording/verbs.ts";
import { type CliCommands, given, inChronicle } from "../command.ts";
import { entriesOf } from "../draw/answer.ts";
import { DRY_RUN, tell } from "../record.ts";
import type { InChronicle } from "../shell.ts";

/** Tells of a command on each of several characters, in one list. It stops at the first refusal. */
const recordEach = async (shell: InChronicle, drafts: readonly Draft[], dryRun?: boolean): Promise<void> => {
  const answers: Answer[] = [];
  for (const draft of drafts) {
    answers.push(await shell.ledger.execute({ chronicle: shell.chronicle, ...draft }, { dryRun }));
    if (!answers.at(-1)?.ok) break;
  }
  const accepted: Accepted[] = shell.settings.json ? [] : answers.filter((answer) => answer.ok);
  if (accepted[0]) {
    await tell(shell, {
      ...accepted[0],
      events: accepted.flatMap(({ events }) => events),
      sheets: accepted.flatMap(({ sheet }) => sheet ?? []),
      entries: accepted.flatMap(entriesOf),
      notices: accepted.flatMap(({ notices = [] }) => notices),
    });
  }
  for (const answer of answers.slice(accepted.length)) await tell(shell, answer);
};

export const CHARACTERS: CliCommands = {
  add: inChronicle(
    HELP.add,
    {
      name: param("<name...>", text),
      ...PROFILE,
      blood: param("--blood <points>", number, FLAG.blood),
      track: param("--track <type=levels>", counts(DAMAGE, "lethal=2"), FLAG.track),
      count: param("--count <number>", between(1, LIMITS.amount), FLAG.count, { conflicts: ["id", "character"] }),
      character: param("--character <id>", text, FLAG.characterId),
      ...REMARKS,
      ...DRY_RUN,
    },
    async (shell, { name, count, dryRun, ...profile }) => {
      const everyone = () => shell.ledger.table(shell.chronicle, { retired: true });
      const names = count === undefined ? [name] : numbered(name, count, await everyone());
      const drafts = names.map((each): Draft => ({ type: "RegisterCharacter", name: each, ...profileOf(profile) }));
      return recordEach(shell, drafts, dryRun);
    },
  ),

  retire: inChronicle(
    HELP.retire,
    { names: param("[characters...]", words), npcs: param("--npcs", toggle, FLAG.everyNpc), ...REMARKS, ...DRY_RUN },
    async (shell, { names = [], npcs, dryRun, ...remarks }) => {
      if (names.length === 0 && !npcs) return misused(misuse.needsWhom);
      const present = await shell.table.sheets();
      const everyNpc = present.flatMap(({ character, npc }) => (npcs && npc ? character : []));
      return given(await everyoneMeant(shell.table, [...everyNpc, ...names], present), async (ids) => {
        const drafts = ids.map((character): Draft => ({
          type: "ChangeCharacter",
          character,
          retired: true,
          ...remarks,
        }));
        return ids.length > 0
          ? recordEach(shell, drafts, dryRun)
          : { code: "not-found", detail: unclear.nobodyMatches };
      });
    },
  ),
};
