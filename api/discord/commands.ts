import * as E from "fp-ts/lib/Either.js";
import { TABLE_VERBS } from "../../verbs/catalogue.ts";
import { commandOf, type Verb } from "../../verbs/verb.ts";
import { refused, type SlashCommand } from "./call.ts";
import { READING } from "./reading.ts";
import { record } from "./recording.ts";
import { SEATING } from "./seating.ts";

const rendered = (verb: Verb): SlashCommand => ({
  about: verb.help,
  params: verb.params,
  run: async (call, typed) => {
    const draft = await commandOf(verb, typed, call.table);
    return E.isLeft(draft) ? refused(call, draft.left.detail) : record(call, draft.right);
  },
});

/** By a command's English name, with its subcommand. */
export const COMMANDS: ReadonlyMap<string, SlashCommand> = new Map([
  ...TABLE_VERBS.map(([name, verb]) => [name, rendered(verb)] as const),
  ...Object.entries({ ...READING, ...SEATING }),
]);
