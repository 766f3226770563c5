import Database from "better-sqlite3";
import * as E from "fp-ts/lib/Either.js";
import { parse } from "fp-ts/lib/Json.js";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { boolean, type Codec, integer, nullable, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { isBusy } from "../../store/busy.ts";
import { LANGS } from "../../wording/text.ts";
import { webhooks } from "../../wording/webhooks.ts";
import type { Core } from "../core.ts";
import { Halt } from "../failure.ts";
import { writeWhole } from "../maintenance/whole-file.ts";

// Webhooks are kept in the data folder and not in the log: an address and a secret must be read back as they are, and
// the log could never forget them.

export const Format = oneOf("json", "discord");

export const settingFields = {
  id: string,
  chronicle: string,
  format: Format,
  npcs: boolean,
  entries: boolean,
  lang: oneOf(...LANGS),
  createdAt: string,
};

/** Written once. `since` is the checkpoint at which it was added. */
const Settings = shape({ ...settingFields, url: string, secret: string, since: string });
export type Settings = TypeOf<typeof Settings>;

export const healthFields = {
  deliveredAt: nullable(string),
  /** In a row, since the last success. */
  failures: integer,
  error: nullable(string),
};

/** Written only by the process that delivers. `sent` counts the messages of the action after `checkpoint`. */
const Progress = shape({ checkpoint: string, sent: integer, ...healthFields });
export type Progress = TypeOf<typeof Progress>;

const folderOf = ({ data }: Core): string => join(data, "webhooks");
const settingsFile = (core: Core, id: string): string => join(folderOf(core), `${id}.json`);
const progressFile = (core: Core, id: string): string => join(folderOf(core), `${id}.progress.json`);

const read = async <A>(file: string, codec: Codec<A>): Promise<A> => {
  const value = E.toUnion(parse(await readFile(file, "utf8")));
  if (!codec.is(value)) throw new Halt("unavailable", webhooks.damaged(file));
  return value;
};

const write = async (core: Core, file: string, value: object): Promise<void> => {
  await mkdir(folderOf(core), { recursive: true, mode: 0o700 });
  await writeWhole(core, file, { overwrite: true, mode: 0o600 }, (handle) => handle.writeFile(JSON.stringify(value)));
};

export const webhookIds = async (core: Core): Promise<string[]> =>
  existsSync(folderOf(core))
    ? (await readdir(folderOf(core))).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? [])
    : [];

export const isRemoved = (core: Core, id: string): boolean => !existsSync(settingsFile(core, id));

export const loadSettings = (core: Core, id: string): Promise<Settings> => read(settingsFile(core, id), Settings);

export const saveSettings = (core: Core, settings: Settings): Promise<void> =>
  write(core, settingsFile(core, settings.id), settings);

export const loadProgress = async (core: Core, { id, since }: Settings): Promise<Progress> =>
  existsSync(progressFile(core, id))
    ? read(progressFile(core, id), Progress)
    : { checkpoint: since, sent: 0, deliveredAt: null, failures: 0, error: null };

export const saveProgress = (core: Core, id: string, progress: Progress): Promise<void> =>
  write(core, progressFile(core, id), progress);

export const removeFiles = async (core: Core, id: string): Promise<void> => {
  for (const file of [settingsFile(core, id), progressFile(core, id)]) await rm(file, { force: true });
};

/**
 * The right to deliver, or null while another has it. SQLite is used for its file lock alone, which the system frees
 * when a process dies.
 */
export const takeLock = (core: Core): { readonly close: () => unknown } | null => {
  const lock = new Database(join(folderOf(core), "lock"), { timeout: 0 });
  try {
    return lock.exec("BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (isBusy(error)) return null;
    throw error;
  }
};
