import type { Command } from "commander";
import { oneOf } from "../../domain/codec.ts";
import type { Door } from "../../ledger/door.ts";
import { type Given, param, type Refusal } from "../../verbs/params.ts";
import type { Table } from "../../verbs/table.ts";
import { text, toggle, word } from "../../verbs/words.ts";
import { cli } from "../../wording/cli.ts";
import { FLAG } from "../../wording/help.ts";
import { type Lang, LANGS, type Text } from "../../wording/text.ts";
import { EXPECTED } from "../../wording/verbs.ts";
import { openDoor } from "../host/open.ts";
import { tableOf } from "../table.ts";
import { suggested } from "./suggest.ts";
import { complain, jsonLine, print } from "./terminal.ts";

const langTag = word(oneOf(...LANGS), EXPECTED.oneOf(LANGS), ([tag]) => tag?.toLowerCase().split(/[-_.]/)[0]);

export const SETTINGS = {
  data: param("--data <folder>", text, FLAG.data, { env: "VITAE_DATA" }),
  esdb: param("--esdb <url>", text, FLAG.esdb, { env: "VITAE_ESDB" }),
  postgresLog: param("--postgres-log <url>", text, FLAG.postgresLog, { env: "VITAE_POSTGRES_LOG" }),
  backups: param("--backups <folder>", text, FLAG.backups, { env: "VITAE_BACKUPS" }),
  chronicle: param("-c, --chronicle <name>", text, FLAG.chronicle, { env: "VITAE_CHRONICLE" }),
  lang: param("--lang <code>", langTag, FLAG.lang),
  as: param("--as <name>", text, FLAG.as, { env: "VITAE_ACTOR" }),
  json: param("--json", toggle, FLAG.json),
};

/** How a command ends: with why it did nothing, if so. */
// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- Most commands have nothing to return.
export type Done = Promise<Refusal | void>;

/** One call of the command line. */
export interface Call {
  readonly settings: Partial<Given<typeof SETTINGS>>;
  readonly lang: Lang;
  readonly program: Command;
  readonly makesALedger: boolean;
}

export interface Shell extends Call {
  readonly ledger: Door;
  /** The losses that the command itself has told of. */
  readonly told: Set<string>;
  /** Prints a query's result: as it is for `--json`, and otherwise drawn. */
  readonly show: (result: unknown, draw: () => Text | string[] | Promise<string[]>) => Promise<void>;
}

export interface InChronicle extends Shell {
  readonly chronicle: string;
  readonly table: Table;
}

/** Acts on the open ledger. Only a server has others who would wait for its work, so only a server asks for `threads`. */
export const openShell = async (call: Call, act: (shell: Shell) => Done, { threads = false, memory = false } = {}) => {
  const { settings, lang } = call;
  // A variable that is set and empty counts as unset.
  const [data, esdb, actor] = [settings.data || undefined, settings.esdb || undefined, settings.as || undefined];
  const ledger = await openDoor(
    memory
      ? { memory, lang }
      : {
          data,
          backups: settings.backups || undefined,
          esdb,
          postgresLog: settings.postgresLog || undefined,
          actor,
          lang,
          threads,
          create: call.makesALedger,
        },
  );
  const told = new Set<string>();
  const show: Shell["show"] = async (result, draw) => {
    const drawn = settings.json ? [jsonLine(result)] : await draw();
    await print(
      ...(Array.isArray(drawn) ? (drawn.length > 0 ? drawn : [cli.nothingFound[lang]]) : [suggested(drawn[lang])]),
    );
  };
  try {
    return await act({ ...call, ledger, told, show });
  } finally {
    // Every command ends by telling of entries that the log has lost. It has reported a store that cannot be read.
    for (const { detail } of await ledger.losses().catch(() => [])) if (!told.has(detail)) complain(detail);
    for (const { detail } of await ledger.failedBackups(true).catch(() => [])) complain(detail);
    await ledger.close();
  }
};

/** The chronicle that was named, or else the only one. Closed ones count only where none is open. */
export const chronicleOf = async ({ settings, ledger }: Shell): Promise<string | Refusal> => {
  if (settings.chronicle) return settings.chronicle;
  const all = await ledger.chronicles({ closed: true });
  const ids = (all.every(({ closed }) => closed) ? all : all.filter(({ closed }) => !closed)).map(
    ({ chronicle }) => chronicle,
  );
  if (ids.length > 1) return { code: "invalid", detail: cli.whichChronicle(ids) };
  return ids[0] ?? { code: "not-found", detail: cli.noChronicleYet };
};

export const within = async (shell: Shell, act: (shell: InChronicle) => Done): Done => {
  const chronicle = await chronicleOf(shell);
  return typeof chronicle === "string"
    ? act({ ...shell, chronicle, table: tableOf(shell.ledger, chronicle) })
    : chronicle;
};
