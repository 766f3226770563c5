/** Every stream of the ledger's starts with this. No id holds a `/` or an `@`, so no two names can collide. */
export const PREFIX = "vitae/";

/** Token hashes. Never sealed, fed, exported or archived. */
export const ACCESS_STREAM = `${PREFIX}@access`;

/** The Discord channels that are linked, and their seats. It is kept as the tokens are. */
export const DISCORD_STREAM = `${PREFIX}@discord`;

/** Marks the start and the end of each restore, so that half of one is never taken for a campaign. */
export const RESTORE_STREAM = `${PREFIX}@restore`;

/** Marks each erasure that has been carried out in this log. */
export const ERASURES_STREAM = `${PREFIX}@erasures`;

/** What is left of each erased event, in a store that cannot change one. */
export const ERASED_STREAM = `${PREFIX}@erased`;

export const chronicleStream = (chronicle: string): string => PREFIX + chronicle;

export const characterStream = (chronicle: string, character: string): string => `${PREFIX}${chronicle}/${character}`;

export interface Owner {
  readonly chronicle: string;
  readonly character: string | null;
}

/** Whose stream this is, or null for the ledger's own housekeeping. */
export const ownerOf = (stream: string): Owner | null => {
  if (!stream.startsWith(PREFIX) || stream[PREFIX.length] === "@") return null;
  const slash = stream.indexOf("/", PREFIX.length);
  return slash < 0
    ? { chronicle: stream.slice(PREFIX.length), character: null }
    : { chronicle: stream.slice(PREFIX.length, slash), character: stream.slice(slash + 1) };
};
