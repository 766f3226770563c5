import { Command } from "../../domain/commands.ts";
import { hit, revert } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";

// Sends every command with a marked word in every text field. The fields are read from the codecs, marked as secret or
// not, so a new one joins by itself.

/** Every planted word starts with this. */
export const MARK = "vrx";

/** The strings that are no free text: ids, names and times. */
const NOT_TEXT = new Set("chronicle character to name id expectedAction occurredAt until".split(" "));

const variantOf = ({ oneOf }, type) => oneOf.find(({ properties }) => properties.type.enum[0] === type);

/** A command with its text fields filled, and any other that it needs and lacks. */
const planted = (schema, given, word) => {
  const command = { ...given };
  for (const [name, field] of Object.entries(schema.properties)) {
    const held = given[name];
    if (name === "meta") command.meta = { word: word(field) };
    else if (field.type === "string" && !NOT_TEXT.has(name)) command[name] = word(field);
    else if (held?.type) command[name] = planted(variantOf(field, held.type), held, word);
    // A group's second member is left bare, and so takes the group's own remarks.
    else if (held?.[0]?.type)
      command[name] = held.with(0, planted(variantOf(field.items, held[0].type), held[0], word));
    else if (held === undefined && schema.required.includes(name) && name !== "chronicle")
      command[name] = field.enum?.[0] ?? (field.type === "boolean" ? true : 1);
  }
  return command;
};

const CORRECTIONS = variantOf(Command.schema, "CorrectEntry").properties.with.oneOf.map(({ properties }) => ({
  type: properties.type.enum[0],
}));

const drink = { type: "TransferBlood", to: "irena", points: 1 };

/** What some commands need to be accepted: their figures, and the entries before them. Entry 2 is always a hit. */
const NEEDS = {
  RegisterCharacter: (character, npc) => [{ character: `${character}-twin`, name: `${character} twin`, npc }],
  ChangeCharacter: () => [{ generation: 12 }],
  RuleOnOverflow: () => [{ before: [hit(9, "bashing")], case: 3 }],
  ReinstateEntry: () => [{ before: [revert(2)] }],
  CorrectEntry: () =>
    CORRECTIONS.map((each) =>
      each.type === "TransferBlood" ? { before: [drink], entry: 3, with: each } : { entry: 2, with: each },
    ),
  Retcon: () => [{ entry: 2, with: hit(2, "bashing") }],
  MoveHit: () => [{ to: "irena" }],
  TransferBlood: () => [{ to: "irena" }],
  RecordTogether: (character) => [{ commands: on(character, hit(1, "bashing"), hit(1, "lethal")) }],
  RedoLatest: () => [{ first: [{ type: "UndoLatest" }] }],
  SetHouseRules: () => [{ wakingBloodCost: 1 }],
  EndSession: () => [{ first: [{ type: "StartSession" }] }],
  SetTurn: () => [{ turn: 1 }],
  CreateChronicle: () => [],
  CloseChronicle: () => [],
  ReopenChronicle: () => [{ first: [{ type: "CloseChronicle" }] }],
};

/**
 * Plays each of the chosen commands, on a character of its own, with `prefix` before each word that is not private.
 * Gives the words and the characters.
 */
export const plantEverywhere = async (ledger, { prefix = "", npc = false, only = (_schema) => true }) => {
  const [words, characters] = [[], []];
  const word = (field) => {
    words.push(`${MARK}${words.length}k`);
    return (field["x-secret"] === "private" ? "" : prefix) + words.at(-1);
  };
  for (const schema of Command.schema.oneOf.filter(only)) {
    const needs = NEEDS[schema.title] ?? (() => [{}]);
    for (let nth = 0; nth < needs("").length; nth++) {
      const character = `extra${characters.length}`;
      const { before = [], first = [], ...figures } = needs(character, npc)[nth];
      const opening = {
        type: "RegisterCharacter",
        name: character,
        npc,
        willpower: 5,
        blood: 8,
        track: { bashing: 2 },
      };
      await play(ledger, opening, ...on(character, hit(1, "bashing"), ...before), ...first);
      const given = { type: schema.title, ...(schema.properties.character && { character }), ...figures };
      await play(ledger, planted(schema, given, word));
      characters.push(character, ...(figures.name ? [figures.character] : []));
    }
  }
  return { words, characters };
};
