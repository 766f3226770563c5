import { freeText, named, oneOf, shape, string, type TypeOf, union, variant } from "../../domain/codec.ts";
import { sha256 } from "../../store/hash.ts";
import { DISCORD_STREAM } from "../../store/streams.ts";
import { LANGS } from "../../wording/text.ts";
import type { Aggregate } from "../commands/repository.ts";
import { callerFields } from "./caller.ts";
import type { Rights } from "./withdrawals.ts";

// Which Discord channels are linked to which chronicle, and who sits there.

/** `channel` is Discord's id, and `name` what it was called when it was linked. */
export const Link = named(
  "DiscordLink",
  shape({ channel: string, name: string, chronicle: string, lang: oneOf(...LANGS), linkedAt: string }),
);
export type Link = TypeOf<typeof Link>;

/** A role for one Discord `user`, in every channel of one chronicle. */
export const Seat = named(
  "DiscordSeat",
  shape({ user: freeText, ...callerFields, chronicle: string, seatedAt: string }),
);
export type Seat = TypeOf<typeof Seat>;

const LinkCodeIssued = variant("LinkCodeIssued", { chronicle: string, hash: string, expiresAt: string });

export const SeatingEvent = union(
  LinkCodeIssued,
  variant("ChannelLinked", { link: Link }),
  variant("ChannelUnlinked", { channel: string }),
  variant("SeatGiven", { seat: Seat }),
  variant("SeatRevoked", { chronicle: string, user: freeText }),
);
export type SeatingEvent = TypeOf<typeof SeatingEvent>;

export interface Seating {
  /** By chronicle: a new code ends the one before it, and so does its use. */
  readonly codes: ReadonlyMap<string, TypeOf<typeof LinkCodeIssued>>;
  /** By channel. */
  readonly links: ReadonlyMap<string, Link>;
  /** By `seatKey`. */
  readonly seats: ReadonlyMap<string, Seat>;
}

export const seatKey = ({ chronicle, user }: Pick<Seat, "chronicle" | "user">): string => `${chronicle}/${user}`;

const evolve = (before: Seating, events: readonly SeatingEvent[]): Seating => {
  const [codes, links, seats] = [new Map(before.codes), new Map(before.links), new Map(before.seats)];
  for (const event of events) {
    switch (event.type) {
      case "LinkCodeIssued":
        codes.set(event.chronicle, event);
        break;
      case "ChannelLinked":
        codes.delete(event.link.chronicle);
        links.set(event.link.channel, event.link);
        break;
      case "ChannelUnlinked":
        links.delete(event.channel);
        break;
      case "SeatGiven":
        seats.set(seatKey(event.seat), event.seat);
        break;
      case "SeatRevoked":
        seats.delete(seatKey(event));
    }
  }
  return { codes, links, seats };
};

export const seating: Aggregate<Seating, SeatingEvent> = {
  initial: { codes: new Map(), links: new Map(), seats: new Map() },
  isEvent: SeatingEvent.is,
  evolve,
  weigh: ({ codes, links, seats }) => codes.size + links.size + seats.size,
};

const codeName = ({ hash }: TypeOf<typeof LinkCodeIssued>): string => `code ${hash.slice(0, 16)}`;
const linkName = ({ channel, linkedAt }: Link): string => `link ${channel} ${linkedAt}`;
/** It holds too little of the person's id to tell who they are. */
const seatName = (seat: Seat): string => `seat ${sha256(seatKey(seat)).slice(0, 6)} ${seat.seatedAt}`;

export const seatRights: Rights<Seating, SeatingEvent> = {
  stream: DISCORD_STREAM,
  givenBy: (event) => {
    if (event.type === "LinkCodeIssued") return event.hash === "" ? undefined : codeName(event);
    if (event.type === "ChannelLinked") return linkName(event.link);
    return event.type === "SeatGiven" ? seatName(event.seat) : undefined;
  },
  inForce: ({ codes, links, seats }) => {
    const endings = new Map<string, SeatingEvent>();
    // A code ends when another is issued, and none has the empty hash.
    for (const code of codes.values()) endings.set(codeName(code), { ...code, hash: "" });
    for (const link of links.values()) endings.set(linkName(link), { type: "ChannelUnlinked", channel: link.channel });
    for (const seat of seats.values())
      endings.set(seatName(seat), { type: "SeatRevoked", chronicle: seat.chronicle, user: seat.user });
    return endings;
  },
};
