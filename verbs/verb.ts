import * as E from "fp-ts/lib/Either.js";
import type { Command, GroupMember } from "../domain/commands.ts";
import { type Help, PARAM, unclear } from "../wording/verbs.ts";
import { decode, type Given, misused, param, type Params, type Read, type Refusal, type Typed } from "./params.ts";
import { decodeAt, onlyOwn, readEach, severalIn, type Table } from "./table.ts";
import { labels, number, text } from "./words.ts";

type WithoutChronicle<C> = C extends unknown ? Omit<C, "chronicle"> : never;

/** A command that the way in has yet to address to its chronicle. */
export type Draft = WithoutChronicle<Command>;

/** What any command takes. A group takes them as a whole. */
export const REMARKS = {
  note: param("-n, --note <text>", text, PARAM.note),
  secret: param("--secret <text>", text, PARAM.secret),
  occurredAt: param("--when <time>", text, PARAM.when),
  id: param("--id <id>", text, PARAM.id),
  meta: param("--meta <pair>", labels, PARAM.meta),
};

const ON_CHARACTER = {
  forSession: param("--for-session <number>", number, PARAM.forSession),
  expectedEntry: param("--expect <entry>", number, PARAM.expect),
};

export interface Verb<D extends Draft = Draft> {
  readonly help: Help;
  /** The type that its entries have in the audit. */
  readonly audited?: string;
  readonly params: Params;
  /** Its command on one character, or on the chronicle, without the remarks. */
  readonly draft: (typed: Typed, table: Table) => Promise<Read<D>>;
}

/** A parameter's key is the field that it fills, so `make` need only mention those that it changes. */
export const verb = <P extends Params, const D extends Draft>(
  help: Help,
  audited: string | undefined,
  own: P,
  make: (given: Given<P>, table: Table) => D | Refusal | Promise<D | Refusal>,
): Verb<D> => {
  const params = "character" in own ? { ...own, ...ON_CHARACTER } : own;
  const draft = async (typed: Typed, table: Table): Promise<Read<D>> => {
    const given = await decodeAt<P>(table, params, typed);
    if (E.isLeft(given)) return given;
    const made = await make(given.right, table);
    return "type" in made ? E.right(made) : E.left(made);
  };
  return { help, audited, params: { ...params, ...REMARKS }, draft };
};

const withRemarks = (typed: Typed, draft: Read<Draft>): Read<Draft> => {
  const remarks = decode(REMARKS, typed);
  return E.isLeft(remarks) ? remarks : E.map((made: Draft) => ({ ...made, ...remarks.right }))(draft);
};

const isMember = (draft: Draft): draft is Draft & GroupMember => "character" in draft;

/** Several commands on characters as one action. */
export const groupOf = (drafts: Read<readonly Draft[]>): Read<Draft> => {
  if (E.isLeft(drafts)) return drafts;
  const all = drafts.right.flatMap((draft): readonly Draft[] =>
    draft.type === "RecordTogether" ? draft.commands : [draft],
  );
  return all.every(isMember)
    ? E.right({ type: "RecordTogether", commands: all })
    : E.left(misused(unclear.notForAGroup));
};

/** The command that a verb makes of what was typed, by any way in. A player who names nobody means their only character. */
export const commandOf = async ({ params, draft }: Verb, typed: Typed, table: Table): Promise<Read<Draft>> => {
  const on = (character: string) => draft({ ...typed, character: [character] }, table);
  if (params.character?.needed && !typed.character) {
    const own = onlyOwn(table);
    return own === undefined ? E.left(misused(unclear.whose)) : withRemarks(typed, await on(own));
  }
  const several = params.character?.several && (await severalIn(table, typed.character?.join(" ") ?? ""));
  if (!several) return withRemarks(typed, await draft(typed, table));
  return E.isLeft(several) ? several : withRemarks(typed, groupOf(await readEach(several.right, on)));
};
