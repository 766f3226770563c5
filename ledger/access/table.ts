import { type Context, memberOf, within } from "../queries/scope.ts";
import { mustRunTheGame } from "./caller.ts";

/** The ids of a chronicle and of some of its characters, for a caller who runs that game. */
export const idsAtTable = (context: Context, chronicle: string, characters: readonly string[] = []) => {
  mustRunTheGame(context.caller);
  return within(context, chronicle, (db, scope) => ({
    chronicle: scope.chronicle,
    characters: [...new Set(characters.map((name) => memberOf(db, scope, name).id))],
  }));
};
