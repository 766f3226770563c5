import type { Sheet } from "../../domain/character/sheet.ts";
import * as c from "../../domain/codec.ts";
import { Command, Figure, Name } from "../../domain/commands.ts";
import * as aids from "../../domain/table-aids.ts";
import { TABLE_CARD, worksheetSteps } from "../../wording/aids.ts";
import { say } from "../../wording/ledger.ts";
import { decoded, Halt } from "../failure.ts";
import { sheet } from "./queries.ts";
import type { Context } from "./scope.ts";

const whom = { chronicle: Name, character: Name };

export const DicePoolRequest = c.named(
  "DicePoolRequest",
  c.shape({ base: Figure }, { modifiers: c.list(aids.Modifier), penalty: c.boolean, ...whom }),
);
export type DicePoolRequest = c.TypeOf<typeof DicePoolRequest>;

export const ExchangeRequest = c.named(
  "ExchangeRequest",
  c.shape(aids.exchangeFields.required, { ...aids.exchangeFields.optional, ...whom, source: Name, attacker: Name }),
);
export type ExchangeRequest = c.TypeOf<typeof ExchangeRequest>;

export const Exchange = c.named(
  "Exchange",
  c.shape({
    ...aids.worksheetFields,
    steps: c.list(c.string),
    card: c.list(c.string),
    /** The `ApplyDamage` that the table may send. Null without a character, or without damage. */
    command: c.nullable(Command),
  }),
);
export type Exchange = c.TypeOf<typeof Exchange>;

const sheetFor = async (
  context: Context,
  { chronicle, character }: DicePoolRequest | ExchangeRequest,
): Promise<Sheet | undefined> => {
  if (character === undefined) return undefined;
  if (chronicle === undefined) throw new Halt("invalid", say.needsChronicle);
  return sheet(context, chronicle, character);
};

export const dicePool = async (context: Context, input: unknown): Promise<aids.DicePool> => {
  const request = decoded(DicePoolRequest, input);
  if (request.penalty && request.character === undefined) throw new Halt("invalid", say.needsCharacter);
  return aids.dicePool(request, await sheetFor(context, request));
};

export const exchange = async (context: Context, input: unknown): Promise<Exchange> => {
  const request = decoded(ExchangeRequest, input);
  const target = await sheetFor(context, request);
  const worksheet = aids.exchange({ ...request, kind: request.kind ?? target?.kind });
  const steps = worksheetSteps(worksheet).map((step) => step[context.lang]);
  const { damage, levels } = worksheet;
  const { source, attacker } = request;
  return {
    ...worksheet,
    steps,
    card: TABLE_CARD.map((step) => step[context.lang]),
    command:
      target && levels > 0
        ? {
            type: "ApplyDamage",
            chronicle: target.chronicle,
            character: target.character,
            damage,
            levels,
            source,
            attacker,
            note: steps.join("; "),
          }
        : null,
  };
};
