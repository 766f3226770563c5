import envPaths from "env-paths";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { boolean, line, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import {
  decoded,
  doorOn,
  errorIn,
  failureOf,
  Halt,
  latestOn,
  type Ledger,
  type Ports,
  VIEWS_FILE,
} from "../../ledger/door.ts";
import { type Door, serverOperationsOf } from "../../ledger/server/server.ts";
import { Threads } from "../../ledger/server/threads/threads.ts";
import { IN_MEMORY } from "../../store/folder.ts";
import { isRuinedByItsWal } from "../../store/node/after-a-kill.ts";
import { shelfAt } from "../../store/node/shelf.ts";
import { LOG_FILE } from "../../store/sqlite/database.ts";
import { archives } from "../../wording/archives.ts";
import { debug } from "../../wording/debug.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { joined, LANGS } from "../../wording/text.ts";
import { type Place, portsAt } from "./place.ts";

const LedgerOptions = shape(
  {},
  {
    /** The folder for events.db and views.db. By default the user's data folder. */
    data: line(4096),
    /** The folder for automatic backups. By default `backups` in the data folder. */
    backups: line(4096),
    /** An `esdb://` URL moves the log to EventStoreDB. */
    esdb: string,
    /** A `postgres://` URL moves the log to PostgreSQL, with the webhooks and checkpoints. */
    postgresLog: string,
    /** Lets several logs share an EventStoreDB server, or a PostgreSQL database. */
    namespace: Name,
    /** Keeps everything in memory, until the ledger is closed. For tests and trials. */
    memory: boolean,
    /** Whether to project and do heavy reads in worker threads. By default, once the ledger holds 1,000 entries. */
    threads: boolean,
    /** Whether to make a ledger where there is none. By default it does. */
    create: boolean,
    lang: oneOf(...LANGS),
    /** Who the audit says made the entries. By default "owner". */
    actor: Name,
  },
);
export type LedgerOptions = TypeOf<typeof LedgerOptions>;

const isLocal = ({ esdb, postgresLog }: Place): boolean => (esdb ?? postgresLog) === undefined;

/** Views without their log are a ledger too: one that has lost its entries. */
const mustHoldALedger = async (place: Place): Promise<void> => {
  if ([VIEWS_FILE, ...(isLocal(place) ? [LOG_FILE] : [])].some((name) => existsSync(join(place.data, name)))) return;
  if (isLocal(place)) throw new Halt("not-found", maintenance.noLedger(place.data));
  const { log } = await portsAt(place);
  const first = await log.readAll(null, 1).finally(() => log.close());
  if (first.length === 0) throw new Halt("not-found", maintenance.noLedger(log.name));
};

const mustNotBeRuined = async ({ data, backups = "" }: Place): Promise<void> => {
  const [file, shelf] = [join(data, LOG_FILE), shelfAt(backups)];
  if (!isRuinedByItsWal(file)) return;
  const latest = await latestOn(shelf).catch(() => undefined);
  const advice = latest !== undefined && archives.latestBackup(shelf.pathOf(latest));
  throw new Halt("unavailable", joined([maintenance.ruined(file), advice], " "));
};

/** Opens a ledger under Node, with all that a server has. */
export const openDoor = async (options: LedgerOptions = {}): Promise<Door> => {
  try {
    const { data, backups, esdb, postgresLog, namespace, memory, threads, create, lang, actor } = decoded(
      LedgerOptions,
      options,
    );
    if (memory && (data ?? backups ?? esdb ?? postgresLog ?? namespace) !== undefined)
      throw new Halt("invalid", debug.memoryAlone);
    if (esdb !== undefined && postgresLog !== undefined) throw new Halt("invalid", debug.oneLog);
    const folder = resolve(data ?? envPaths("vitae-ledger", { suffix: "" }).data);
    const place = {
      data: memory ? IN_MEMORY : folder,
      backups: memory ? undefined : resolve(backups ?? join(folder, "backups")),
      esdb,
      postgresLog,
      namespace,
    };
    if (create === false && !memory) await mustHoldALedger(place);
    if (!memory) mkdirSync(place.data, { recursive: true, mode: 0o700 });
    if (!memory && isLocal(place)) await mustNotBeRuined(place);
    const start: Ports["threads"] = (views) => Threads.of(place, views, threads === true);
    const ports = { ...(await portsAt(place)), threads: memory || threads === false ? undefined : start };
    return doorOn(ports, serverOperationsOf, { lang, actor });
  } catch (error) {
    throw errorIn(options.lang === "es" ? "es" : "en", failureOf(error));
  }
};

export const openLedger: (options?: LedgerOptions) => Promise<Ledger> = openDoor;

export { doorOf } from "../../ledger/server/server.ts";
