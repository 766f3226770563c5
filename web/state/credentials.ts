import { signal } from "@preact/signals";
import type { Caller } from "../../ledger/access/caller.ts";
import { inBrowser, inTab } from "./storage.ts";

// The owner's link is printed once, so their token is kept apart: trying an invitation in another tab must not lose it.
const SLOTS = ["owner", "guest"] as const;

export const token = signal(inTab.read("token") ?? inBrowser.read("owner") ?? inBrowser.read("guest"));

/** Whether the last token was turned away, which the sign-in page then says. */
export const turnedAway = signal(false);

export const signIn = (secret: string): void => {
  inTab.write("token", secret);
  turnedAway.value = false;
  token.value = secret;
};

export const rememberAs = ({ role }: Caller): void =>
  inBrowser.write(role === "owner" ? "owner" : "guest", token.value);

export const signOut = (): void => {
  for (const slot of SLOTS) if (inBrowser.read(slot) === token.value) inBrowser.write(slot, null);
  inTab.write("token", null);
  token.value = null;
};

export const turnAway = (secret: string | null): void => {
  if (secret !== token.value) return;
  turnedAway.value = true;
  signOut();
};

/** The token in a sign-in link or an invitation. */
export const tokenInLink = (link: string): string | null => {
  const fragment = /#(token=.+)$/.exec(link)?.[1];
  return new URLSearchParams(fragment?.replaceAll("+", "%2B")).get("token");
};
