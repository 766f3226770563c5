import { useRef } from "preact/hooks";
import type { IssuedToken, TokenRequest } from "../../ledger/access/tokens.ts";
import { isUnanswered, problemOf } from "../client/request.ts";
import { useChronicle } from "../state/chronicle-context.ts";

/**
 * Issues invitations. A link is shown only once, so one whose answer was lost is of no use to anyone:
 * the next try revokes it. Invitations are kept out of the outbox, which would store their secrets.
 */
export const useIssuer = (): ((request: TokenRequest) => Promise<IssuedToken>) => {
  const { reader } = useChronicle();
  const unanswered = useRef<{ name: string; earlier: readonly string[] } | null>(null);
  return async (request) => {
    const held = await reader.tokens();
    const lost = unanswered.current;
    const orphan = lost && held.find(({ id, name }) => name === lost.name && !lost.earlier.includes(id));
    if (orphan) await reader.revoke(orphan.id);
    unanswered.current = null;
    return reader.invite(request).catch((error: unknown) => {
      if (isUnanswered(problemOf(error)))
        unanswered.current = { name: request.name.trim(), earlier: held.map(({ id }) => id) };
      throw error;
    });
  };
};
