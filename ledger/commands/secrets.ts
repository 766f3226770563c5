import { ChronicleRecord } from "../../domain/actions/marks.ts";
import { Command, StepCommand } from "../../domain/commands.ts";
import { CharacterEvent } from "../../domain/events.ts";
import { type Replace, secretsMapper } from "../../domain/secrets.ts";
import type { Secrets } from "../../store/entry.ts";
import { ownerOf } from "../../store/streams.ts";
import type { Conceal } from "../../store/texts.ts";
import { AccessEvent } from "../access/grants.ts";
import { SeatingEvent } from "../access/seating.ts";

// Tells the store which values to keep beside an event, from the marks on the codecs.

export const mapEvent = secretsMapper(CharacterEvent, ChronicleRecord, AccessEvent, SeatingEvent);
export const mapCommand = secretsMapper(Command, StepCommand);

const every =
  (conceal: Conceal): Replace =>
  (value, { name }) =>
    conceal(name, value);

const butIds =
  (conceal: Conceal): Replace =>
  (value, { name, secrecy }) =>
    secrecy === "character" ? value : conceal(name, value);

const OF_CHARACTER: Secrets = {
  ofEvent: (event, conceal) => mapEvent(event, every(conceal)),
  ofCommand: (command, conceal) => mapCommand(command, every(conceal)),
};

/** A proof holds only the seals of a chronicle's stream, and a digest for each of thousands of ids would overfill an append. */
const OF_CHRONICLE: Secrets = {
  ofEvent: (event, conceal) =>
    "heads" in event ? { ...event, heads: conceal("heads", event.heads) } : mapEvent(event, butIds(conceal)),
  ofCommand: (command, conceal) => mapCommand(command, butIds(conceal)),
};

export const secretsIn = (stream: string): Secrets => (ownerOf(stream)?.character ? OF_CHARACTER : OF_CHRONICLE);
