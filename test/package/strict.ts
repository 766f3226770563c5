import { type CharacterAnswer, type CharacterCommand, type Ledger, openLedger, type Session } from "vitae-ledger";
import { type Command, decodeCommand, type Refusal } from "vitae-ledger/domain";

// A program that has no types but the package's and the language's. .ci/package compiles it, and the package's with it.

export const opened: Promise<Ledger> = openLedger({ memory: true });

export const send = (ledger: Ledger, command: CharacterCommand): Promise<CharacterAnswer> => ledger.execute(command);

export const latest = async (ledger: Ledger): Promise<Session | undefined> => (await ledger.sessions("madrid")).at(-1);

// @ts-expect-error A type that had become `any` would let this through.
export const title = (session: Session): number => session.title;

export const read = (input: unknown): Command | Refusal => {
  const decision = decodeCommand(input);
  // @ts-expect-error Only one side has a command.
  void decision.right;
  return decision._tag === "Right" ? decision.right : decision.left;
};
