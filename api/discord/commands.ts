import * as E from "fp-ts/lib/Either.js";
import { TABLE_VERBS } from "../../verbs/catalogue.ts";
import { commandOf, type Verb } from "../../verbs/verb.ts";
import { refused, type SlashCommand } from "./call.ts";
import { dueLines, READING } from "./reading.ts";
import { record } from "./recording.ts";
import { SEATING } from "./seating.ts";

const rendered = (verb: Verb): SlashCommand => ({
  about: verb.help,
  params: verb.params,
  run: async (call, typed) => {
    const draft = await commandOf(verb, typed, call.table);
    if (E.isLeft(draft)) return refused(call, draft.left.detail);
    const posts = await record(call, draft.right);
    // It is recorded by now, so views that fail only shorten what is said.
    return draft.right.type === "SetTurn" ? [...posts, ...(await dueLines(call).catch(() => []))] : posts;
  },
});

/** By a command's English name, with its subcommand. */
export const COMMANDS: ReadonlyMap<string, SlashCommand> = new Map([
  ...TABLE_VERBS.map(([name, verb]) => [name, rendered(verb)] as const),
  ...Object.entries({ ...READING, ...SEATING }),
]);
