import { integer, list, shape, string, type TypeOf, variant } from "./codec.ts";

/**
 * What one event loses. `stream` is a character's id, "" for the chronicle's own, or the `@` name of one of the ledger's.
 * Format 3 loses the texts of these `digests`. An earlier format loses the values at these `paths`, and `left` is then its hash.
 */
export const ErasedPlace = shape(
  { stream: string, revision: integer },
  { digests: list(string), paths: list(string), left: string },
);
export type ErasedPlace = TypeOf<typeof ErasedPlace>;

/** Follows a `TextErased`, and attests it. Like the marks of an action, it is in no view. */
export const PlacesErased = variant("PlacesErased", { places: list(ErasedPlace) });
