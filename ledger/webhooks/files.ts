import * as E from "fp-ts/lib/Either.js";
import { parse } from "fp-ts/lib/Json.js";
import { boolean, type Codec, integer, nullable, oneOf, shape, string, type TypeOf } from "../../domain/codec.ts";
import { LANGS } from "../../wording/text.ts";
import { webhooks } from "../../wording/webhooks.ts";
import type { Core } from "../core.ts";
import { Halt } from "../failure.ts";

// Webhooks are kept as documents and not in the log: an address and a secret must be read back as they are, and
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

/** Only its `url` ever changes. `since` is the checkpoint at which it was added. */
const Settings = shape({ ...settingFields, url: string, secret: string, since: string });
export type Settings = TypeOf<typeof Settings>;

export const healthFields = {
  deliveredAt: nullable(string),
  /** In a row, since the last success. */
  failures: integer,
  error: nullable(string),
};

/**
 * Written by the process that delivers, and by a resumption. `sent` counts the messages of the action after
 * `checkpoint`. `thread` is the post that was opened for it in a Discord forum.
 */
const Progress = shape(
  { checkpoint: string, sent: integer, ...healthFields },
  { switchedOffAt: string, thread: string },
);
export type Progress = TypeOf<typeof Progress>;

const settingsFile = (id: string): string => `webhooks/${id}.json`;
const progressFile = (id: string): string => `webhooks/${id}.progress.json`;

const read = async <A>(core: Core, name: string, codec: Codec<A>, missing?: A): Promise<A> => {
  const text = await core.documents.read(name);
  const value = text === null ? missing : E.toUnion(parse(text));
  if (!codec.is(value)) throw new Halt("unavailable", webhooks.damaged(core.folder.pathOf(name)));
  return value;
};

export const webhookIds = async ({ documents }: Core): Promise<string[]> =>
  (await documents.list("webhooks")).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);

export const isRemoved = async (core: Core, id: string): Promise<boolean> => !(await webhookIds(core)).includes(id);

export const loadSettings = (core: Core, id: string): Promise<Settings> => read(core, settingsFile(id), Settings);

export const saveSettings = ({ documents }: Core, settings: Settings): Promise<void> =>
  documents.write(settingsFile(settings.id), JSON.stringify(settings));

export const loadProgress = (core: Core, { id, since }: Settings): Promise<Progress> =>
  read(core, progressFile(id), Progress, { checkpoint: since, sent: 0, deliveredAt: null, failures: 0, error: null });

export const saveProgress = ({ documents }: Core, id: string, progress: Progress): Promise<void> =>
  documents.write(progressFile(id), JSON.stringify(progress));

export const removeFiles = async ({ documents }: Core, id: string): Promise<void> => {
  for (const name of [settingsFile(id), progressFile(id)]) await documents.remove(name);
};

/** The right to deliver, or null while another has it. */
export const takeLock = ({ documents }: Core) => documents.lock("webhooks/lock");
