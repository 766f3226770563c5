import { json, request } from "../client/request.ts";
import { holdsNoInvitation, type Invitation, isForgotten, takeBack } from "./credentials.ts";

// Invitations are also kept in a cookie of the server's, which outlives the page's own storage in Safari.

const PATH = "/v1/way-in";

export const keepInvitation = (): void => void request(PATH, { method: "POST" }).catch(() => undefined);

/** Signs in again if the browser has dropped its storage. Gives the command for a new owner's link, if it may be told. */
export const findWayIn = async (): Promise<string | null> => {
  const { invitations, command } = await json<{ invitations: Invitation[]; command: string | null }>(PATH);
  if (isForgotten()) takeBack(invitations);
  else if (invitations.length > 0 && holdsNoInvitation()) await request(PATH, { method: "DELETE" });
  return command;
};

export const tokenCommand = async (): Promise<string | null> => (await json<{ command: string | null }>(PATH)).command;
