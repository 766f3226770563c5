import { computed, signal } from "@preact/signals";
import type { Caller } from "../../ledger/access/caller.ts";
import { inBrowser, inTab } from "./storage.ts";

// A tab uses one token. The browser keeps the owner's, the invitation that was used last, and every invitation under its own key.
const [OWNER, LATEST, INVITATION] = ["owner", "guest", "invitation."];

/** Changes at each sign-out. A tab that signed in before that has another, even if it was asleep at the time. */
const SIGN_OUT = "sign-out";

/** Set at the first sign-in, and lost only with all that the browser has stored. */
const KNOWN = "known";

/** Quotes and brackets that a chat or a word processor puts around a link. */
const WRAPPING = /^[\s"`<„\p{Pi}\p{Pf}]+|[\s"`>\p{Pi}\p{Pf}]+[.,]?$/gu;

/** A browser refuses to send any other character in a header, which would look like a network that is down. */
const sendable = (secret: string | null): string | null =>
  secret && /^[ -~\u00a0-\u00ff]+$/.test(secret) ? secret : null;

const wasSignedOut = (): boolean => inTab.read("token") !== null && inTab.read(SIGN_OUT) !== inBrowser.read(SIGN_OUT);

export const token = signal(sendable(inTab.read("token") ?? inBrowser.read(OWNER) ?? inBrowser.read(LATEST)));

/** Whether the last token was turned away, which the sign-in page then says. */
export const turnedAway = signal(false);

/** An empty token is kept for none, so that a reload does not take up another of the browser's. */
const use = (secret: string | null): void => {
  inTab.write("token", secret ?? "");
  inTab.write(SIGN_OUT, inBrowser.read(SIGN_OUT));
  token.value = secret;
};

const followSignOut = (): void => {
  if (wasSignedOut()) use(null);
};
followSignOut();
if (token.value !== null) use(token.value);
inBrowser.watch(SIGN_OUT, followSignOut);
addEventListener("pageshow", followSignOut);

export interface Invitation {
  readonly secret: string;
  readonly chronicle: string;
  readonly name: string;
}

const held = signal<readonly Invitation[]>([]);

/** Stored as the chronicle's id, which has no space, and then the guest's name. */
const hold = (secret: string, stored: string | null): void => {
  const [chronicle, ...name] = stored?.split(" ") ?? [];
  const others = held.value.filter((each) => each.secret !== secret);
  held.value = chronicle ? [...others, { secret, chronicle, name: name.join(" ") }] : others;
};
inBrowser.watch(INVITATION, hold);

const keep = (secret: string, stored: string | null): void => {
  inBrowser.write(INVITATION + secret, stored);
  hold(secret, stored);
};

export const ownerToken = (): string | null => inBrowser.read(OWNER);

/** The owner's token is not among these. */
export const otherInvitations = computed(() => held.value.filter(({ secret }) => secret !== token.value));

export const invitationTo = (chronicle: string | undefined): string | undefined =>
  otherInvitations.value.findLast((each) => each.chronicle === chronicle)?.secret;

export const signIn = (pasted: string): void => {
  const secret = sendable(pasted.replace(WRAPPING, ""));
  turnedAway.value = secret === null;
  use(secret);
};

export const rememberAs = ({ chronicle, name }: Caller): void => {
  if (token.value === null || wasSignedOut()) return;
  inBrowser.write(KNOWN, "yes");
  inBrowser.write(chronicle === null ? OWNER : LATEST, token.value);
  if (chronicle !== null) keep(token.value, `${chronicle} ${name}`);
};

export const isForgotten = (): boolean => inBrowser.read(KNOWN) === null && inBrowser.read(SIGN_OUT) === null;

export const holdsNoInvitation = (): boolean => held.value.length === 0 && token.value === null;

/** Takes up the invitations that the browser had dropped, unless a link has been given meanwhile. */
export const takeBack = (invitations: readonly Invitation[]): void => {
  const latest = invitations.at(-1);
  if (!latest || token.value !== null || turnedAway.value) return;
  inBrowser.write(KNOWN, "yes");
  for (const { secret, chronicle, name } of invitations) keep(secret, `${chronicle} ${name}`);
  signIn(latest.secret);
};

/** Forgets every token, so that whoever has the device next finds none. */
export const signOut = (): void => {
  for (const { secret } of held.value) keep(secret, null);
  for (const slot of [OWNER, LATEST]) inBrowser.write(slot, null);
  inBrowser.write(SIGN_OUT, String(Date.now()));
  use(null);
};

export const turnAway = (secret: string | null): void => {
  if (secret === null) return;
  keep(secret, null);
  for (const slot of [OWNER, LATEST]) if (inBrowser.read(slot) === secret) inBrowser.write(slot, null);
  if (secret !== token.value) return;
  turnedAway.value = true;
  use(null);
};

/** The token in a sign-in link or an invitation. */
export const tokenInLink = (link: string): string | null => {
  const fragment = /#(token=.+)/.exec(link)?.[1];
  return new URLSearchParams(fragment?.replaceAll("+", "%2B")).get("token");
};
