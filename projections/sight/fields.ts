import { Command, StepCommand } from "../../domain/commands.ts";
import { CharacterEvent, ChronicleEvent } from "../../domain/events.ts";
import { secretsMapper } from "../../domain/secrets.ts";

// The secret fields of what the journal holds. The views share these, so that each schema is read once.

export const mapCommand = secretsMapper(StepCommand, Command);
export const mapEvent = secretsMapper(CharacterEvent, ChronicleEvent);
