import { type Command, Option } from "commander";
import * as E from "fp-ts/lib/Either.js";
import { decode, type Given, type Param, type Params, place, type Read, type Typed } from "../../verbs/params.ts";
import { decodeAt } from "../../verbs/table.ts";
import type { Lang } from "../../wording/text.ts";
import type { Help } from "../../wording/verbs.ts";
import { type Call, type Done, type InChronicle, openShell, type Shell, within } from "./shell.ts";

// Commander only splits a call into flags and other words. The parameters' own codecs decode them.

export interface CliCommand {
  readonly help: Help;
  readonly params: Params;
  /** A command that has none only gathers others under its name. */
  readonly run?: (call: Call, typed: Typed) => Done;
  /** Whether it is meant when its group is typed alone. */
  readonly isDefault?: boolean;
  /** Whether flags that it does not know count among its words. */
  readonly takesAnyFlag?: boolean;
}

/** By name. `token list` follows `token`. */
export type CliCommands = Readonly<Record<string, CliCommand>>;

/** Goes on with what was read, or ends with its refusal. */
export const given = <A>(read: Read<A>, act: (value: A) => Done): Done =>
  E.isLeft(read) ? Promise.resolve(read.left) : act(read.right);

/** A command that opens the ledger itself, if it needs to. */
export const command = <P extends Params>(
  help: Help,
  params: P,
  act: (call: Call, values: Given<P>, typed: Typed) => Done,
): CliCommand => ({
  help,
  params,
  run: (call, typed) => given(decode(params, typed), (values) => act(call, values, typed)),
});

export const onLedger = <P extends Params>(help: Help, params: P, act: (shell: Shell, values: Given<P>) => Done) =>
  command(help, params, (call, values) => openShell(call, (shell) => act(shell, values)));

export const openChronicle = (call: Call, act: (shell: InChronicle) => Done): Done =>
  openShell(call, (shell) => within(shell, act));

/** Its characters come as ids. */
export const inChronicle = <P extends Params>(
  help: Help,
  params: P,
  act: (shell: InChronicle, values: Given<P>) => Done,
) =>
  command(help, params, (call, _, typed) =>
    openChronicle(call, async (shell) =>
      given(await decodeAt(shell.table, params, typed), (values) => act(shell, values)),
    ),
  );

const optionOf = (flag: string, { about, word, env, conflicts = [] }: Param, lang: Lang): Option => {
  const option = new Option(flag, about?.[lang]).conflicts([...conflicts]);
  if (env) option.env(env);
  return word.repeats ? option.argParser<string[] | undefined>((value, earlier = []) => [...earlier, value]) : option;
};

const wordsOf = (value: unknown): string[] =>
  typeof value === "boolean" ? [value ? "on" : "off"] : [value].flat().map(String);

/** Tells commander of some parameters, and gives what reads their words back once it has parsed a call. */
export const declare = (parser: Command, params: Params, lang: Lang): (() => Read<Typed>) => {
  const options = Object.entries(params).flatMap(([key, each]) => {
    if (each.flag === undefined) return [];
    const option = optionOf(each.flag, each, lang);
    parser.addOption(option);
    if (each.negated) parser.option(each.flag.replace("--", "--no-"), each.negated[lang]);
    return [[key, option.attributeName()] as const];
  });
  // Which word is whose is for `place` to say, so to commander none is required, and a list takes all the rest.
  const args = Object.values(params).flatMap(({ arg }) => arg ?? []);
  const list = args.findIndex((arg) => arg.includes("..."));
  for (const arg of list < 0 ? args : args.slice(0, list + 1)) parser.argument(`[${arg.slice(1, -1)}]`);
  if (args.length > 0) parser.usage(["[options]", ...args].join(" "));
  return () => {
    const values = parser.opts<Record<string, unknown>>();
    const flags = options.flatMap(([key, name]) =>
      values[name] === undefined ? [] : [[key, wordsOf(values[name])] as const],
    );
    return place(params, args.length > 0 ? parser.args : [], Object.fromEntries(flags));
  };
};
