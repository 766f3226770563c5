import { oneOf, shape, type TypeOf } from "../domain/codec.ts";
import { type Lang, LANGS } from "../wording/text.ts";
import { type Caller, mustBeOwner, NOBODY, OWNER } from "./access/caller.ts";
import { type CallerRequest, frozen, narrow } from "./access/narrow.ts";
import { coreOn, type Ports } from "./core.ts";
import { decoded, errorIn, failureOf, orHalt } from "./failure.ts";
import { type Operations, operationsOf } from "./operations.ts";
import type { Context } from "./queries/scope.ts";
import type { Admit } from "./offload.ts";
import { UnderWay } from "./under-way.ts";

const AsOptions = shape({}, { lang: oneOf(...LANGS) });

/** A `Ledger` as the ways in see it: it takes input that is not yet decoded, and has a few operations more. */
interface CoreDoor<More> extends Operations {
  readonly caller: Caller;
  readonly lang: Lang;
  readonly as: (caller: CallerRequest, options?: TypeOf<typeof AsOptions>) => DoorWith<More>;
  /** For a request whose token `authenticator` has found. `admit` stands before its heavy work. */
  readonly asClient: (caller: Caller, lang: Lang, admit: Admit) => DoorWith<More>;
  /** For a request without a token. It can enter no chronicle. */
  readonly asNobody: (lang: Lang) => DoorWith<More>;
  readonly close: () => Promise<void>;
}

export type DoorWith<More> = CoreDoor<More> & More;

/** The operations that the ledger's host plugs in. */
type PlugIn<More> = (context: Context, underWay: UnderWay) => More;

const doorFor = <More>(
  more: PlugIn<More>,
  context: Context,
  underWay: UnderWay,
  close = (): Promise<void> => Promise.resolve(),
): DoorWith<More> =>
  Object.assign(operationsOf(context, underWay), more(context, underWay), {
    caller: context.caller,
    lang: context.lang,
    as: (caller: unknown, options: unknown = {}) => {
      try {
        const { lang = context.lang } = decoded(AsOptions, options);
        return doorFor(more, { ...context, caller: orHalt(narrow(context.caller, caller)), lang }, underWay);
      } catch (error) {
        throw errorIn(context.lang, failureOf(error));
      }
    },
    asClient: (caller: Caller, lang: Lang, admit: Admit) => {
      mustBeOwner(context.caller);
      return doorFor(more, { ...context, caller, lang, admit }, underWay);
    },
    asNobody: (lang: Lang) => doorFor(more, { ...context, caller: frozen(NOBODY), lang }, underWay),
    close,
  });

const contexts = new WeakMap<object, Context>();

/** What is behind an opened ledger, for tests that watch or break its store. */
export const contextOf = (ledger: object): Context | undefined => contexts.get(ledger);

/** The owner's door to a ledger on these ports. Closing it closes the log. */
export const doorOn = <More>(
  ports: Ports,
  more: PlugIn<More>,
  { lang = "en", actor = OWNER.name }: { readonly lang?: Lang; readonly actor?: string } = {},
): DoorWith<More> => {
  const context = { core: coreOn(ports), caller: frozen({ ...OWNER, name: actor }), lang };
  const underWay = new UnderWay();
  const door = doorFor(more, context, underWay, () => underWay.drain().then(context.core.close));
  contexts.set(door, context);
  return door;
};
