import envPaths from "env-paths";
import { resolve } from "node:path";
import { boolean, line, oneOf, shape, string, type TypeOf } from "../domain/codec.ts";
import { Name } from "../domain/commands.ts";
import { IN_MEMORY } from "../store/data-folder.ts";
import { debug } from "../wording/debug.ts";
import { type Lang, LANGS } from "../wording/text.ts";
import { type Caller, mustBeOwner, NOBODY, OWNER } from "./access/caller.ts";
import { type CallerRequest, frozen, narrow } from "./access/narrow.ts";
import { openCore } from "./core.ts";
import { decoded, errorIn, failureOf, Halt, orHalt } from "./failure.ts";
import type { Ledger } from "./ledger.ts";
import { type Operations, operationsOf } from "./operations.ts";
import type { Context } from "./queries/scope.ts";
import { HEAVY } from "./threads/heavy.ts";
import type { Admit } from "./threads/offload.ts";
import { UnderWay } from "./under-way.ts";

const LedgerOptions = shape(
  {},
  {
    /** The folder for events.db and views.db. By default the user's data folder. */
    data: line(4096),
    /** An `esdb://` URL moves the log to EventStoreDB. */
    esdb: string,
    /** Put before every stream name on EventStoreDB, so that several ledgers can share a server. */
    namespace: Name,
    /** Keeps everything in memory, until the ledger is closed. For tests and trials. */
    memory: boolean,
    /** Whether to project and do heavy reads in worker threads. By default, once the ledger holds 1,000 entries. */
    threads: boolean,
    lang: oneOf(...LANGS),
    /** Who the audit says made the entries. By default "owner". */
    actor: Name,
  },
);
export type LedgerOptions = TypeOf<typeof LedgerOptions>;

const AsOptions = shape({}, { lang: oneOf(...LANGS) });

/** A `Ledger` as the ways in see it: it takes input that is not yet decoded, and has a few operations more. */
export interface Door extends Operations {
  readonly caller: Caller;
  readonly lang: Lang;
  readonly as: (caller: CallerRequest, options?: TypeOf<typeof AsOptions>) => Door;
  /** For a request whose token `authenticator` has found. `admit` stands before its heavy work. */
  readonly asClient: (caller: Caller, lang: Lang, admit: Admit) => Door;
  /** For a request without a token. It can enter no chronicle. */
  readonly asNobody: (lang: Lang) => Door;
  readonly close: () => Promise<void>;
}

const doorFor = (context: Context, underWay: UnderWay, close = (): Promise<void> => Promise.resolve()): Door =>
  Object.assign(operationsOf(context, underWay), {
    caller: context.caller,
    lang: context.lang,
    as: (caller: unknown, options: unknown = {}) => {
      try {
        const { lang = context.lang } = decoded(AsOptions, options);
        return doorFor({ ...context, caller: orHalt(narrow(context.caller, caller)), lang }, underWay);
      } catch (error) {
        throw errorIn(context.lang, failureOf(error));
      }
    },
    asClient: (caller: Caller, lang: Lang, admit: Admit) => {
      mustBeOwner(context.caller);
      return doorFor({ ...context, caller, lang, admit }, underWay);
    },
    asNobody: (lang: Lang) => doorFor({ ...context, caller: frozen(NOBODY), lang }, underWay),
    close,
  });

const contexts = new WeakMap<Ledger, Context>();

/** What is behind an opened ledger, for tests that watch or break its store. */
export const contextOf = (ledger: Ledger): Context | undefined => contexts.get(ledger);

export const openDoor = async (options: LedgerOptions = {}): Promise<Door> => {
  try {
    const { data, esdb, namespace, memory, threads, lang = "en", actor = OWNER.name } = decoded(LedgerOptions, options);
    if (memory && (data ?? esdb ?? namespace) !== undefined) throw new Halt("invalid", debug.memoryAlone);
    const folder = memory ? IN_MEMORY : resolve(data ?? envPaths("vitae-ledger", { suffix: "" }).data);
    const threadOptions = memory || threads === false ? undefined : { heavy: HEAVY, always: threads === true };
    const core = await openCore({ data: folder, esdb, namespace }, threadOptions);
    const context = { core, caller: frozen({ ...OWNER, name: actor }), lang };
    const underWay = new UnderWay();
    const door = doorFor(context, underWay, () => underWay.drain().then(core.close));
    contexts.set(door, context);
    return door;
  } catch (error) {
    throw errorIn(options.lang === "es" ? "es" : "en", failureOf(error));
  }
};

export const openLedger: (options?: LedgerOptions) => Promise<Ledger> = openDoor;

const isDoor = (ledger: Ledger): ledger is Door => "asNobody" in ledger;

/** For the library's functions that take a ledger and stand outside it, such as the file readers. */
export const doorOf = (ledger: Ledger): Door => {
  if (!isDoor(ledger)) throw new TypeError("Expected a ledger from openLedger.");
  return ledger;
};
