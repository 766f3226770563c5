import * as c from "../../domain/codec.ts";
import { Command, Name } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { characterStream, chronicleStream } from "../../store/streams.ts";
import { inEach } from "../../wording/text.ts";
import { mayEnter } from "../access/caller.ts";
import { Code, type Failure, particulars } from "../failure.ts";
import type { Context } from "../queries/scope.ts";

export const refusalFields = {
  recordedAt: c.string,
  actor: c.string,
  /** The one that was open. */
  session: c.nullable(c.integer),
  /** Whom the command named or, for a group, the command that was refused. */
  character: c.nullable(c.string),
  /** That character's latest entry at the time. */
  entry: c.nullable(c.integer),
  /** As it was sent. One that is malformed or long is `abridged` to its short fields. */
  command: c.anyObject,
  abridged: c.boolean,
  code: Code,
};

/** `chronicleEntry` was the latest of the chronicle's own. */
export const KeptRefusal = c.shape(
  { ...refusalFields, detail: c.shape({ en: c.string, es: c.string }), chronicleEntry: c.integer },
  particulars,
);
export type KeptRefusal = c.TypeOf<typeof KeptRefusal>;

/** In characters: a command's JSON, a detail, and a field of an abridged command with its name. */
const MOST = { command: 4000, detail: 1000, field: 200, fields: 16 };

const abridge = (command: Readonly<Record<string, unknown>>): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(command)
      .filter(([, value]) => typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
      .filter(([field, value]) => field.length + String(value).length <= MOST.field)
      .slice(0, MOST.fields),
  );

const idIn = (command: unknown, field: string): string | undefined =>
  (c.anyObject.is(command) && Name.is(command[field]) && idOf(command[field])) || undefined;

/** Notes a refusal for the Storyteller, after its sender has been answered. A store that is down refuses nobody. */
export const keepRefusal = ({ core, caller }: Context, sent: unknown, failure: Failure): void => {
  const chronicle = idIn(sent, "chronicle");
  if (!c.anyObject.is(sent) || chronicle === undefined || !mayEnter(caller, chronicle)) return;
  if (failure.code === "unavailable" || failure.code === "outcome-unknown") return;
  const { commands } = sent;
  const character = idIn(failure.place && Array.isArray(commands) ? commands[failure.place - 1] : sent, "character");
  const recordedAt = new Date().toISOString();
  core.refusals.keep(chronicle, async (): Promise<KeptRefusal | null> => {
    const isWhole = Command.is(sent) && JSON.stringify(sent).length <= MOST.command;
    const [{ state }, named] = await Promise.all([
      core.chronicles.load(chronicleStream(chronicle)),
      character === undefined ? null : core.characters.load(characterStream(chronicle, character)),
    ]);
    if (state.entry === 0) return null;
    return {
      ...failure,
      detail: inEach((lang) => failure.detail[lang].slice(0, MOST.detail)),
      recordedAt,
      actor: caller.name,
      session: state.session,
      chronicleEntry: state.entry,
      character: character ?? null,
      entry: named?.state.entry || null,
      command: isWhole ? sent : abridge(sent),
      abridged: !isWhole,
    };
  });
};
