import * as E from "fp-ts/lib/Either.js";
import { line, list, named, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { normalise } from "../../domain/ids.ts";
import { sha256 } from "../../store/hash.ts";
import { seats } from "../../wording/discord/seats.ts";
import { decoded, type Refusable, refused } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { type Caller, mustBeOwner, mustRunTheGame } from "./caller.ts";
import { Link, Seat, type Seating, type SeatingEvent, seatKey } from "./seating.ts";
import { idsAtTable } from "./table.ts";

const CODE_MINUTES = 30;
const MOST_CHANNELS = 25;
const MOST_SEATS = 100;

const DiscordId = line(20);
const Nickname = line(100);

/** It tells the audit's reader where an entry came from, and keeps a nickname from passing for the owner or a token. */
export const actorOf = (nickname: string): string => `${nickname.trim()} (Discord)`;

export const LinkCode = named("DiscordLinkCode", shape({ code: string, expiresAt: string }));
export type LinkCode = TypeOf<typeof LinkCode>;

export const DiscordTable = named("DiscordTable", shape({ channels: list(Link), seats: list(Seat) }));
export type DiscordTable = TypeOf<typeof DiscordTable>;

const LinkRequest = shape({ code: Name, channel: DiscordId, channelName: Name, user: DiscordId, name: Nickname });

const SeatRequest = shape(
  { user: DiscordId, name: Nickname, role: oneOf("storyteller", "player", "viewer") },
  { characters: list(Name, 25) },
);

type Decided = Refusable<SeatingEvent[]>;

const record = ({ core, caller }: Context, type: string, decide: (seating: Seating) => Decided) =>
  core.seating.record(caller.name, type, decide);

const seatingOf = ({ core }: Context): Promise<Seating> => core.seating.state();

const tableOf = ({ links, seats }: Seating, chronicle: string): DiscordTable => ({
  channels: [...links.values()].filter((link) => link.chronicle === chronicle),
  seats: [...seats.values()].filter((seat) => seat.chronicle === chronicle),
});

/** Case, dashes and spaces do not count. */
const hashOf = (code: string): string => sha256(code.toLowerCase().replace(/[^a-z\d]/g, ""));

export const issueLinkCode = async (context: Context, name: string): Promise<Refusable<LinkCode>> => {
  const { chronicle } = await idsAtTable(context, name);
  const code = Array.from(crypto.getRandomValues(new Uint16Array(4)), (part) =>
    part.toString(16).padStart(4, "0"),
  ).join("-");
  const expiresAt = new Date(Date.now() + CODE_MINUTES * 60_000).toISOString();
  const recorded = await record(context, "IssueLinkCode", () =>
    E.right([{ type: "LinkCodeIssued", chronicle, hash: hashOf(code), expiresAt }]),
  );
  return E.as(recorded, { code, expiresAt });
};

/** A name says whose entry a player may revert, so no two people at a table share one. */
const seated = (state: Seating, seat: Seat): Decided => {
  const others = tableOf(state, seat.chronicle).seats.filter(({ user }) => user !== seat.user);
  if (others.some(({ name }) => normalise(name) === normalise(seat.name)))
    return refused("already-exists", seats.nameTaken(seat.name));
  if (others.length >= MOST_SEATS) return refused("not-allowed", seats.tooManySeats(MOST_SEATS));
  return E.right([{ type: "SeatGiven", seat }]);
};

/** Spends a code: links the channel to the code's chronicle, and seats whoever gave it as a Storyteller. */
export const linkChannel = async (context: Context, input: unknown): Promise<Refusable<void>> => {
  mustBeOwner(context.caller);
  const { code, channel, channelName, user, name } = decoded(LinkRequest, input);
  const [now, given] = [new Date().toISOString(), hashOf(code)];
  const recorded = await record(context, "LinkChannel", (state) => {
    const found = [...state.codes.values()].find(({ hash, expiresAt }) => hash === given && now < expiresAt);
    if (!found) return refused("not-found", seats.badCode(CODE_MINUTES));
    const { chronicle } = found;
    const earlier = state.links.get(channel);
    if (earlier && earlier.chronicle !== chronicle) return refused("already-exists", seats.linkedElsewhere);
    if (!earlier && tableOf(state, chronicle).channels.length >= MOST_CHANNELS)
      return refused("not-allowed", seats.tooManyChannels(MOST_CHANNELS));
    const link = { channel, name: channelName, chronicle, lang: context.lang, linkedAt: now };
    const storyteller = { name: actorOf(name), role: "storyteller", chronicle, characters: [], npcs: true } as const;
    const seat = seated(state, { user, ...storyteller, seatedAt: now });
    return E.map((events: SeatingEvent[]): SeatingEvent[] => [{ type: "ChannelLinked", link }, ...events])(seat);
  });
  return E.asUnit(recorded);
};

/** Replaces any seat that the same person had. */
export const giveSeat = async (context: Context, name: string, input: unknown): Promise<Refusable<Seat>> => {
  mustRunTheGame(context.caller);
  const { user, role, characters = [], ...request } = decoded(SeatRequest, input);
  if ((role === "player") !== characters.length > 0) return refused("invalid", seats.seatShape);
  const ids = await idsAtTable(context, name, characters);
  const seatedAt = new Date().toISOString();
  const seat = { user, name: actorOf(request.name), role, ...ids, npcs: role === "storyteller", seatedAt };
  return E.as(await record(context, "GiveSeat", (state) => seated(state, seat)), seat);
};

export const discordTable = async (context: Context, name: string): Promise<DiscordTable> => {
  const { chronicle } = await idsAtTable(context, name);
  return tableOf(await seatingOf(context), chronicle);
};

/** The one that has this id, or else this name. */
const meant = <A extends { readonly name: string }>(all: readonly A[], idOf: (one: A) => string, word: unknown) => {
  const typed = decoded(Name, word).trim();
  const names = [typed, typed.replace(/^[#@]/, "")].flatMap((name) => [name, actorOf(name)]).map(normalise);
  const [found, other] = all.filter((one) => idOf(one) === typed || names.includes(normalise(one.name)));
  return found && !other ? E.right(found) : refused("not-found", (found ? seats.several : seats.unknown)(typed));
};

export const revokeSeat = async (context: Context, name: string, userOrName: string): Promise<Refusable<Seat>> => {
  const seat = meant((await discordTable(context, name)).seats, ({ user }) => user, userOrName);
  if (E.isLeft(seat)) return seat;
  const { chronicle, user } = seat.right;
  const recorded = await record(context, "RevokeSeat", (state) =>
    E.right(state.seats.has(seatKey(seat.right)) ? [{ type: "SeatRevoked", chronicle, user }] : []),
  );
  return E.as(recorded, seat.right);
};

export const unlinkChannel = async (
  context: Context,
  name: string,
  channelOrName: string,
): Promise<Refusable<Link>> => {
  const link = meant((await discordTable(context, name)).channels, ({ channel }) => channel, channelOrName);
  if (E.isLeft(link)) return link;
  const { chronicle, channel } = link.right;
  const recorded = await record(context, "UnlinkChannel", (state) =>
    E.right(state.links.get(channel)?.chronicle === chronicle ? [{ type: "ChannelUnlinked", channel }] : []),
  );
  return E.as(recorded, link.right);
};

/**
 * Who this person is in the first of these channels that is linked. The store is asked each time, so a revocation holds
 * at once. Null alike for a stranger and for a channel without a link.
 */
export const seatIn = async (
  context: Context,
  channels: readonly string[],
  user: string,
): Promise<{ link: Link; caller: Caller } | null> => {
  mustBeOwner(context.caller);
  const state = await seatingOf(context);
  const [link] = channels.flatMap((channel) => state.links.get(channel) ?? []);
  const seat = link && state.seats.get(seatKey({ chronicle: link.chronicle, user }));
  if (!link || !seat) return null;
  const { name, role, chronicle, characters, npcs } = seat;
  return { link, caller: { name, role, chronicle, characters, npcs } };
};
