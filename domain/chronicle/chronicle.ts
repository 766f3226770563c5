import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { ChronicleRecord } from "../actions/marks.ts";
import { boolean, integer, list, nullable, shape, string, type TypeOf } from "../codec.ts";
import type { ChronicleCommand, CommandOf } from "../commands.ts";
import { type ChronicleEvent, type EventOf, HouseRules } from "../events.ts";
import { idOf } from "../ids.ts";
import { LIMITS } from "../limits.ts";
import { type Decision, demand, refuse } from "../refusal.ts";

const Night = shape({ night: integer, due: integer, except: list(string) }, { hunting: boolean });
export type Night = TypeOf<typeof Night>;

/** The state of the chronicle aggregate. */
export const Chronicle = shape(
  {
    /** The latest entry; 0 before creation. */
    entry: integer,
    name: string,
    houseRules: HouseRules,
    /** The open session. */
    session: nullable(integer),
    usedSessions: list(integer),
    night: integer,
    /** Set from a night's start until everyone has been charged. */
    unfinishedNight: nullable(Night),
  },
  {
    /** The entry that started an action which has yet to end. */
    openAction: integer,
    /** The entry that started the latest action which its sender did not finish, until the next night, undo or redo. */
    cutOff: integer,
    /** While it is set, the chronicle can be read, and takes no command but to reopen it. */
    closed: boolean,
    /** The table's turn marker. A fight goes on while it is set. */
    turn: integer,
    /** How many fights have begun, and so the number of the latest. */
    fights: integer,
    /** The entry at which a fight last began or ended, or a night started. No turn's count reaches across that. */
    countsFrom: integer,
  },
);
export type Chronicle = TypeOf<typeof Chronicle>;

export const DEFAULT_HOUSE_RULES: HouseRules = { aggravatedBloodCost: 5, wakingBloodCost: 1 };

export const UNCREATED: Chronicle = {
  entry: 0,
  name: "",
  houseRules: DEFAULT_HOUSE_RULES,
  session: null,
  usedSessions: [],
  night: 0,
  unfinishedNight: null,
};

const countingAnew = ({ turn, ...chronicle }: Chronicle): Chronicle => ({ ...chronicle, countsFrom: chronicle.entry });

const outOfFight = (chronicle: Chronicle): Chronicle =>
  chronicle.turn === undefined ? chronicle : countingAnew(chronicle);

/** A fight begins when the marker is set from off, or to 1. */
const withTurn = (chronicle: Chronicle, { turn, sameFight }: EventOf<"TurnSet">): Chronicle => {
  if (turn === null) return outOfFight(chronicle);
  return chronicle.turn === undefined || (turn === 1 && !sameFight)
    ? { ...countingAnew(chronicle), turn, fights: (chronicle.fights ?? 0) + 1 }
    : { ...chronicle, turn };
};

/** The number of the fight that is going on. */
export const fightOf = ({ turn, fights }: Chronicle): number | null => (turn === undefined ? null : (fights ?? null));

const evolve = (chronicle: Chronicle, event: ChronicleRecord): Chronicle => {
  switch (event.type) {
    case "ChronicleCreated":
      return { ...chronicle, name: event.name, houseRules: event.houseRules };
    case "ChronicleClosed":
      return { ...outOfFight(chronicle), closed: true };
    case "ChronicleReopened": {
      const { closed, ...reopened } = chronicle;
      return reopened;
    }
    case "HouseRulesSet":
      return { ...chronicle, houseRules: event.houseRules };
    case "SessionStarted":
      return {
        ...outOfFight(chronicle),
        session: event.number,
        usedSessions: [...chronicle.usedSessions, event.number],
      };
    case "SessionEnded":
      return { ...outOfFight(chronicle), session: null };
    case "TurnSet":
      return withTurn(chronicle, event);
    case "NightStarted": {
      const { night, due, except, hunting } = event;
      const { cutOff, ...anew } = countingAnew(chronicle);
      return { ...anew, night, unfinishedNight: { night, due, except, hunting } };
    }
    case "NightResumed":
    case "TextErased":
    case "PlacesErased":
      return chronicle;
    case "NightCompleted":
      return { ...chronicle, unfinishedNight: null };
    case "ActionStarted":
      return { ...chronicle, openAction: chronicle.entry };
    case "ActionEnded": {
      const { openAction, cutOff: earlier, ...settled } = chronicle;
      const cutOff = event.cutOff ? openAction : event.reverses === undefined ? earlier : undefined;
      return cutOff === undefined ? settled : { ...settled, cutOff };
    }
  }
};

export const applyChronicleEntry = (chronicle: Chronicle, events: readonly ChronicleRecord[]): Chronicle =>
  events.reduce(evolve, { ...chronicle, entry: chronicle.entry + 1 });

/** The heads of the streams that changed since the last seal, for a session that ends. */
export type Sealing = Pick<EventOf<"SessionEnded">, "heads" | "digest">;

/** For a command that ends no session. */
export const NO_SEALING: Sealing = { heads: [], digest: "" };

export const seals = ({ type }: ChronicleCommand, { session }: Chronicle): boolean =>
  session !== null && (type === "StartSession" || type === "EndSession" || type === "CloseChronicle");

const endOpenSession = ({ session }: Chronicle, sealing: Sealing): ChronicleEvent[] =>
  session === null ? [] : [{ type: "SessionEnded", number: session, ...sealing }];

const startSession = (
  command: CommandOf<"StartSession">,
  chronicle: Chronicle,
  sealing: Sealing,
): Decision<ChronicleEvent[]> => {
  const next = chronicle.usedSessions.reduce((highest, used) => Math.max(highest, used), 0) + 1;
  const number = command.number ?? next;
  return pipe(
    demand(number <= LIMITS.session, { code: "not-allowed", reason: "noMoreSessions", limit: LIMITS.session }),
    E.tap(() =>
      demand(!chronicle.usedSessions.includes(number), {
        code: "already-exists",
        reason: "sessionExists",
        session: number,
        next,
      }),
    ),
    E.map(() => [...endOpenSession(chronicle, sealing), { type: "SessionStarted", number, title: command.title }]),
  );
};

const setHouseRules = (command: CommandOf<"SetHouseRules">, { houseRules }: Chronicle): Decision<ChronicleEvent[]> => {
  const { aggravatedBloodCost = houseRules.aggravatedBloodCost, wakingBloodCost = houseRules.wakingBloodCost } =
    command;
  const sheets = (command.privateSheets ?? houseRules.privateSheets) ? { privateSheets: true } : {};
  return (command.aggravatedBloodCost ?? command.wakingBloodCost ?? command.privateSheets) === undefined
    ? refuse({ code: "invalid", reason: "nothingGiven" })
    : E.right([{ type: "HouseRulesSet", houseRules: { aggravatedBloodCost, wakingBloodCost, ...sheets } }]);
};

/** A night that format 1 left unfinished is taken up instead, and on the record, so that this command's retry starts no other. */
const startNight = (
  { nights = 1, except = [], hunting }: CommandOf<"StartNight">,
  chronicle: Chronicle,
): ChronicleEvent[] => {
  const due = hunting ? 0 : nights * chronicle.houseRules.wakingBloodCost;
  return chronicle.unfinishedNight
    ? [{ type: "NightResumed", night: chronicle.unfinishedNight.night }]
    : [
        {
          type: "NightStarted",
          night: chronicle.night + 1,
          nights,
          due,
          except: except.map(idOf),
          ...(hunting && { hunting }),
        },
      ];
};

const setTurn = (
  { turn, expectedTurn, title, sameFight }: CommandOf<"SetTurn">,
  { turn: marker }: Chronicle,
): Decision<ChronicleEvent[]> =>
  expectedTurn === undefined || expectedTurn === (marker ?? null)
    ? E.right([{ type: "TurnSet", turn, title: title?.trim() || undefined, sameFight: sameFight || undefined }])
    : refuse({ code: "conflict", reason: "staleTurn", turn: marker ?? null });

const mustBeCreated = (chronicle: Chronicle): Decision<null> =>
  demand(chronicle.entry > 0, { code: "not-found", reason: "unknownChronicle" });

export const mustHaveSession = (chronicle: Chronicle, session: number): Decision<null> =>
  demand(chronicle.usedSessions.includes(session), { code: "not-found", reason: "unknownSession", session });

export const decideChronicle = (
  command: ChronicleCommand,
  chronicle: Chronicle,
  sealing: Sealing,
): Decision<ChronicleEvent[]> => {
  if (command.type === "CreateChronicle") {
    return chronicle.entry > 0
      ? refuse({ code: "already-exists", reason: "chronicleExists", name: chronicle.name })
      : E.right([{ type: "ChronicleCreated", name: command.name.trim(), houseRules: DEFAULT_HOUSE_RULES }]);
  }
  return E.flatMap(mustBeCreated(chronicle), () => {
    switch (command.type) {
      case "CloseChronicle":
        return E.right([...endOpenSession(chronicle, sealing), { type: "ChronicleClosed" }]);
      case "ReopenChronicle":
        return chronicle.closed
          ? E.right([{ type: "ChronicleReopened" }])
          : refuse({ code: "not-allowed", reason: "notClosed" });
      case "SetHouseRules":
        return setHouseRules(command, chronicle);
      case "StartSession":
        return startSession(command, chronicle, sealing);
      case "EndSession":
        return chronicle.session === null
          ? refuse({ code: "not-allowed", reason: "noOpenSession" })
          : E.right(endOpenSession(chronicle, sealing));
      case "StartNight":
        return E.right(startNight(command, chronicle));
      case "SetTurn":
        return setTurn(command, chronicle);
    }
  });
};

/** The chronicle aggregate: house rules, sessions, nights, the turn and the order of its actions. It evolves by whole entries. */
export const chronicleDecider = { initial: UNCREATED, decide: decideChronicle, evolve: applyChronicleEntry };
