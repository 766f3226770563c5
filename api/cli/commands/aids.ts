import * as t from "io-ts";
import { type Given, misused, param } from "../../../verbs/params.ts";
import { ATTACKER, SOURCE } from "../../../verbs/play.ts";
import { choice, damage, number, pairOf, text, toggle, word } from "../../../verbs/words.ts";
import { SOAK_POOL } from "../../../wording/aids.ts";
import { cli, misuse } from "../../../wording/cli.ts";
import { FLAG, HELP } from "../../../wording/help.ts";
import { KIND } from "../../../wording/terms.ts";
import { EXPECTED } from "../../../wording/verbs.ts";
import { type CliCommands, command, given } from "../command.ts";
import { tell } from "../record.ts";
import { type Call, type Done, openShell, type Shell, within } from "../shell.ts";
import { paint, plain, print } from "../terminal.ts";

const NAME = param("[character]", text);

/** An aid needs a chronicle only if a character is named. */
const about = (shell: Shell, name: string | undefined, act: (whom: object) => Done): Done =>
  name === undefined
    ? act({})
    : within(shell, async ({ chronicle, table }) =>
        given(await table.character(name), (character) => act({ chronicle, character })),
      );

const modifiers = word(t.array(t.type({ name: t.string, dice: t.number })), EXPECTED.form("darkness=-2"), (typed) =>
  typed.map(pairOf).map(([name, dice]) => ({ name, dice })),
);

const POOL = {
  base: param("<dice>", number),
  name: NAME,
  modifiers: param("-m, --modifier <name=dice>", { ...modifiers, repeats: true }, FLAG.modifier),
  penalty: param("--no-penalty", toggle, FLAG.noPenalty),
};

const term = (dice: number, name: string): string => `${dice < 0 ? "-" : "+"} ${Math.abs(dice)} (${plain(name)})`;

const pool = (shell: Shell, { name, penalty, ...request }: Given<typeof POOL>): Done =>
  about(shell, name, async (whom) => {
    const sum = await shell.ledger.dicePool({ ...request, penalty: name !== undefined && penalty, ...whom });
    const terms = [
      String(sum.base),
      ...sum.modifiers.map(({ dice, name }) => term(dice, name)),
      ...(sum.penalty === null ? [] : [term(sum.penalty, cli.penalty[shell.lang])]),
    ];
    return shell.show(sum, () =>
      sum.dice === null ? cli.cannotAct : [`${terms.join(" ")} = ${paint.bold(cli.dice(sum.dice)[shell.lang])}`],
    );
  });

const EXCHANGE = {
  damage: param("<type>", damage),
  name: NAME,
  attack: param("--attack <successes>", number, FLAG.attack, { needed: true }),
  defence: param("--defence <successes>", number, FLAG.defence),
  damageRolled: param("--damage <successes>", number, FLAG.damageRolled),
  soak: param("--soak <successes>", number, FLAG.soak),
  weaponDice: param("--weapon-dice <dice>", number, FLAG.weaponDice),
  halve: param("--halve", toggle, FLAG.halve),
  kind: param("--kind <kind>", choice(KIND), FLAG.kind),
  source: SOURCE,
  attacker: ATTACKER,
  apply: param("--apply", toggle, FLAG.apply),
};

const exchange = (shell: Shell, { name, apply, ...rolled }: Given<typeof EXCHANGE>): Done =>
  about(shell, name, async (whom) => {
    if (apply && name === undefined) return misused(misuse.needsCharacter);
    const { ledger, lang } = shell;
    const sheet = await ledger.exchange({ ...rolled, ...whom });
    if (apply && sheet.command) {
      if (!shell.settings.json) await print(...sheet.steps);
      return tell(shell, await ledger.execute(sheet.command));
    }
    return shell.show(sheet, () => [
      ...sheet.steps,
      ...(sheet.command ? [paint.yellow(cli.toRecord[lang])] : []),
      "",
      ...[cli.innateSoak(SOAK_POOL[sheet.innateSoak])[lang], ...sheet.card].map(paint.dim),
    ]);
  });

/** Without a character it needs no ledger either. */
const aid =
  <Values extends { readonly name: string | undefined }>(act: (shell: Shell, values: Values) => Done) =>
  (call: Call, values: Values): Done =>
    openShell(call, (shell) => act(shell, values), { memory: values.name === undefined });

export const AIDS: CliCommands = {
  pool: command(HELP.pool, POOL, aid(pool)),
  exchange: command(HELP.exchange, EXCHANGE, aid(exchange)),
};
