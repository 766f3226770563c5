import * as E from "fp-ts/lib/Either.js";
import { parse } from "fp-ts/lib/Json.js";
import { integer, list, shape, string, type TypeOf } from "../../domain/codec.ts";
import { seats } from "../../wording/discord/seats.ts";
import { mustBeOwner } from "../access/caller.ts";
import { Halt } from "../failure.ts";
import type { Context } from "../queries/scope.ts";

// The seals that the Discord bot has yet to post, oldest first. Only the bot writes this document.

const DOCUMENT = "discord/owed.json";

/** `checkpoint` is that of the session's end, and `sent` counts the messages of its recap that the channel has. */
const OwedSeal = shape({ channel: string, chronicle: string, session: integer, checkpoint: string, sent: integer });
export type OwedSeal = TypeOf<typeof OwedSeal>;

const Owed = list(OwedSeal);

export const owedSeals = async ({ core, caller }: Context): Promise<readonly OwedSeal[]> => {
  mustBeOwner(caller);
  const owed = E.toUnion(parse((await core.documents.read(DOCUMENT)) ?? "[]"));
  if (!Owed.is(owed)) throw new Halt("unavailable", seats.owedDamaged(core.folder.pathOf(DOCUMENT)));
  return owed;
};

export const keepOwedSeals = ({ core, caller }: Context, owed: readonly OwedSeal[]): Promise<void> => {
  mustBeOwner(caller);
  return core.documents.write(DOCUMENT, JSON.stringify(owed));
};
