import envPaths from "env-paths";
import { resolve } from "node:path";
import { line, oneOf, shape, string, type TypeOf } from "../domain/codec.ts";
import { Name } from "../domain/commands.ts";
import { LANGS } from "../wording/text.ts";
import { OWNER } from "./access/caller.ts";
import { openCore } from "./core.ts";
import { decoded } from "./failure.ts";
import type { Context } from "./queries/scope.ts";

const LedgerOptions = shape(
  {},
  {
    /** The folder for events.db and views.db. By default the user's data folder. */
    data: line(4096),
    /** An `esdb://` URL moves the log to EventStoreDB. */
    esdb: string,
    /** Put before every stream name on EventStoreDB, so that several ledgers can share a server. */
    namespace: Name,
    lang: oneOf(...LANGS),
    /** Who the audit says made the entries. By default "owner". */
    actor: Name,
  },
);
export type LedgerOptions = TypeOf<typeof LedgerOptions>;

export const openContext = async (input: LedgerOptions): Promise<Context> => {
  const { data, esdb, namespace, lang = "en", actor = OWNER.name } = decoded(LedgerOptions, input);
  const core = await openCore({
    data: resolve(data ?? envPaths("vitae-ledger", { suffix: "" }).data),
    esdb,
    namespace,
  });
  return { core, caller: { ...OWNER, name: actor }, lang };
};
