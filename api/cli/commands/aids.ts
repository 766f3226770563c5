import { SOAK_POOL } from "../../../wording/aids.ts";
import { cli, misuse } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import type { Flags, Shell } from "../shell.ts";
import { paint, plain, print } from "../terminal.ts";
import { numeric, readBy, type Verbs } from "../verbs.ts";
import { damage, kind, Misuse, number, pair } from "../words.ts";
import { ATTACKER, SOURCE } from "./fight.ts";

const whom = async (shell: Shell, name: string | undefined) =>
  name === undefined ? {} : { chronicle: await shell.chronicle(), character: await shell.character(name) };

const term = (dice: number, name: string): string => `${dice < 0 ? "-" : "+"} ${Math.abs(dice)} (${plain(name)})`;

const pool = async (shell: Shell, base: string, name: string | undefined, flags: Flags): Promise<void> => {
  const request = { base: number(base), modifiers: flags.modifier, penalty: name !== undefined && flags.penalty };
  const sum = await shell.ledger.dicePool({ ...request, ...(await whom(shell, name)) });
  const terms = [
    String(sum.base),
    ...sum.modifiers.map(({ dice, name }) => term(dice, name)),
    ...(sum.penalty === null ? [] : [term(sum.penalty, cli.penalty[shell.lang])]),
  ];
  await shell.show(sum, () =>
    sum.dice === null ? cli.cannotAct : [`${terms.join(" ")} = ${paint.bold(cli.dice(sum.dice)[shell.lang])}`],
  );
};

const worksheet = async (shell: Shell, type: string, name: string | undefined, flags: Flags): Promise<void> => {
  const { apply, damage: damageRolled, ...rolled } = flags;
  if (apply && name === undefined) throw new Misuse(misuse.needsCharacter);
  const sheet = await shell.ledger.exchange({
    ...rolled,
    damageRolled,
    damage: damage(type),
    ...(await whom(shell, name)),
  });
  const { lang } = shell;
  if (apply && sheet.command) {
    if (!shell.settings.json) await print(...sheet.steps);
    return shell.record(sheet.command, {});
  }
  return shell.show(sheet, () => [
    ...sheet.steps,
    ...(sheet.command ? [paint.yellow(cli.toRecord[lang])] : []),
    "",
    ...[cli.innateSoak(SOAK_POOL[sheet.innateSoak])[lang], ...sheet.card].map(paint.dim),
  ]);
};

const modifiers = readBy<object[]>((word, earlier = []) => {
  const [name, dice] = pair(word, "darkness=-2");
  return [...earlier, { name, dice }];
});

export const aidCommands = (verbs: Verbs): void => {
  verbs.add(
    "pool <dice> [character]",
    HELP.pool,
    [
      ["-m, --modifier <name=dice>", FLAG.modifier, modifiers],
      ["--no-penalty", FLAG.noPenalty],
    ],
    pool,
  );

  verbs.add(
    "exchange <type> [character]",
    HELP.exchange,
    [
      ["--attack <successes>", FLAG.attack, (option) => numeric(option).makeOptionMandatory()],
      ["--defence <successes>", FLAG.defence, numeric],
      ["--damage <successes>", FLAG.damageRolled, numeric],
      ["--soak <successes>", FLAG.soak, numeric],
      ["--weapon-dice <dice>", FLAG.weaponDice, numeric],
      ["--halve", FLAG.halve],
      ["--kind <kind>", FLAG.kind, readBy(kind)],
      SOURCE,
      ATTACKER,
      ["--apply", FLAG.apply],
    ],
    worksheet,
  );
};
