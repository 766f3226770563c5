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
    /** The table's turn marker. */
    turn: integer,
    /** The entry at which the marker last began anew, so that turn 1 of one fight is not turn 1 of the next. */
    fight: integer,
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

const withTurn = ({ turn: was, ...chronicle }: Chronicle, turn: number | null): Chronicle => {
  const beginsAnew = was !== undefined && (turn === null || (turn <= 1 && turn < was));
  return { ...chronicle, ...(turn !== null && { turn }), ...(beginsAnew && { fight: chronicle.entry }) };
};

const evolve = (chronicle: Chronicle, event: ChronicleRecord): Chronicle => {
  switch (event.type) {
    case "ChronicleCreated":
      return { ...chronicle, name: event.name, houseRules: event.houseRules };
    case "HouseRulesSet":
      return { ...chronicle, houseRules: event.houseRules };
    case "SessionStarted":
      return {
        ...withTurn(chronicle, null),
        session: event.number,
        usedSessions: [...chronicle.usedSessions, event.number],
      };
    case "SessionEnded":
      return { ...withTurn(chronicle, null), session: null };
    case "TurnSet":
      return withTurn(chronicle, event.turn);
    case "NightStarted": {
      const { night, due, except, hunting } = event;
      return { ...chronicle, night, unfinishedNight: { night, due, except, hunting } };
    }
    case "NightResumed":
      return chronicle;
    case "NightCompleted":
      return { ...chronicle, unfinishedNight: null };
    case "ActionStarted":
      return { ...chronicle, openAction: chronicle.entry };
    case "ActionEnded": {
      const { openAction, ...settled } = chronicle;
      return settled;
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
  session !== null && (type === "StartSession" || type === "EndSession");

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
        return E.right([{ type: "TurnSet", turn: command.turn }]);
    }
  });
};

/** The chronicle aggregate: house rules, sessions, nights, the turn and the order of its actions. It evolves by whole entries. */
export const chronicleDecider = { initial: UNCREATED, decide: decideChronicle, evolve: applyChronicleEntry };
