import type { Option } from "commander";
import { between, shape } from "../../../domain/codec.ts";
import { CharacterEvent } from "../../../domain/events.ts";
import { LIMITS } from "../../../domain/limits.ts";
import { numbered } from "../../../domain/names.ts";
import { type Accepted, decoded, Halt } from "../../../ledger/door.ts";
import { cli, misuse } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { NIGHT_FLAG } from "../../../wording/night-help.ts";
import type { Flags, Shell } from "../shell.ts";
import { isPattern, matching } from "../targets.ts";
import { type Flag, numeric, ON_CHARACTER, ON_CHRONICLE, readBy, type Verbs } from "../verbs.ts";
import { damage, level, listed, Misuse, pair, phrase } from "../words.ts";

const counts = (key: (word: string) => string, example: string) =>
  readBy<Flags>((word, earlier) => ({
    ...earlier,
    ...Object.fromEntries(
      listed(word)
        .map((item) => pair(item, example))
        .map(([name, count]) => [key(name), count]),
    ),
  }));

const KINDS = ["vampire", "ghoul", "mortal"] as const;

const PROFILE: readonly Flag[] = [
  ...KINDS.map((kind): Flag => [
    `--${kind}`,
    FLAG[kind],
    (option) => option.conflicts(KINDS.filter((other) => other !== kind)),
  ]),
  ["-g, --generation <number>", FLAG.generation, numeric],
  ["--blood-max <points>", FLAG.bloodMax, numeric],
  ["--blood-per-turn <points>", FLAG.bloodPerTurn, numeric],
  ["--blood-reserve <points>", FLAG.bloodReserve, numeric],
  ["--box <level=count>", FLAG.box, counts(level, "bruised=2")],
  ["--willpower <rating>", NIGHT_FLAG.willpower, numeric],
  ["--npc", FLAG.npc],
];

const profileOf = ({ vampire, ghoul, mortal, box, ...flags }: Flags): Flags => ({
  ...flags,
  kind: KINDS.find((kind) => ({ vampire, ghoul, mortal })[kind]),
  boxes: box,
  willpower: flags.willpower === 0 ? null : flags.willpower,
});

/** Tells of a command on each of several characters, in one list. It stops at the first refusal. */
const recordEach = async (shell: Shell, commands: readonly Flags[], flags: Flags): Promise<void> => {
  const accepted: Accepted[] = [];
  const tellAccepted = async (): Promise<void> => {
    const [first] = accepted;
    if (shell.settings.json) for (const answer of accepted) await shell.tell(answer);
    else if (first) {
      const together = {
        events: accepted.flatMap(({ events }) => events),
        sheets: accepted.flatMap(({ sheet }) => sheet ?? []),
        entries: accepted.flatMap(({ sheet, events }) =>
          sheet ? { ...sheet, events: events.filter(CharacterEvent.is) } : [],
        ),
        notices: accepted.flatMap(({ notices = [] }) => notices),
      };
      await shell.tell({ ...first, ...together });
    }
  };
  for (const command of commands) {
    const answer = await shell.send(command, flags);
    if (!answer.ok) return tellAccepted().then(() => shell.tell(answer));
    accepted.push(answer);
  }
  return tellAccepted();
};

const Count = shape({ count: between(1, LIMITS.amount) });

const add = async (shell: Shell, words: string[], { count, ...flags }: Flags): Promise<void> => {
  const name = words.join(" ");
  const everyone = async () => shell.ledger.table(await shell.chronicle(), { retired: true });
  const names = count === undefined ? [name] : numbered(name, decoded(Count, { count }).count, await everyone());
  await recordEach(
    shell,
    names.map((each) => ({ type: "RegisterCharacter", name: each })),
    profileOf(flags),
  );
};

const retire = async (shell: Shell, names: string[], { npcs, ...flags }: Flags): Promise<void> => {
  if (phrase(names) === undefined && !npcs) throw new Misuse(misuse.needsWhom);
  const present = await shell.ledger.table(await shell.chronicle());
  const ids = new Set(present.flatMap(({ character, npc }) => (npcs && npc ? character : [])));
  for (const name of names) {
    if (!isPattern(name)) ids.add(await shell.character(name));
    else for (const { character } of await matching(shell, name)) ids.add(character);
  }
  if (ids.size === 0) throw new Halt("not-found", cli.nobodyMatches);
  await recordEach(
    shell,
    [...ids].map((character) => ({ type: "ChangeCharacter", character, retired: true })),
    flags,
  );
};

const alone = (option: Option): Option => numeric(option).conflicts(["id", "character"]);

export const characterCommands = (verbs: Verbs): void => {
  verbs.add(
    "add <name...>",
    HELP.add,
    [
      ...PROFILE,
      ["--blood <points>", FLAG.blood, numeric],
      ["--track <type=levels>", FLAG.track, counts(damage, "lethal=2")],
      ["--count <number>", FLAG.count, alone],
      ["--character <id>", FLAG.characterId],
      ...ON_CHRONICLE,
    ],
    add,
  );

  verbs.add(
    "change <character>",
    HELP.change,
    [
      ["--name <name>", FLAG.name],
      ...PROFILE,
      ["--no-npc", FLAG.notNpc],
      ["--spill", NIGHT_FLAG.spill],
      ["--retired", FLAG.retire],
      ["--no-retired", FLAG.unretire],
      ...ON_CHARACTER,
    ],
    (shell, name: string, flags: Flags) => shell.recordOn(name, { type: "ChangeCharacter" }, profileOf(flags)),
  );

  verbs.add("retire [characters...]", HELP.retire, [["--npcs", FLAG.everyNpc], ...ON_CHRONICLE], retire);
};
