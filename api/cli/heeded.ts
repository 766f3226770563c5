import type { Command } from "commander";
import { misused, type Refusal } from "../../verbs/params.ts";
import { misuse } from "../../wording/cli.ts";

// No command takes a flag and ignores it. A variable of the environment is for every command, so it is never refused.

/** These record under an actor's name, as does any command that has `--dry-run`. */
const RECORDING = /^(exchange|erase|restore|token (owner|issue|change|revoke)|discord (link|unlink|unseat))$/;

const OF_EVERY_CHRONICLE = /^(chronicles|rebuild|serve|demo|token owner|mirror|discord|webhook deliver)$/;

const NEVER_JSON = /^(serve|demo|discord|webhook deliver)$/;

/** Whether a command makes a ledger where there is none. Any other would hide a mistyped `--data`. */
export const makesALedger = (name: string): boolean =>
  /^(create|exec|restore|serve|demo|token owner|discord)$/.test(name);

interface Heard {
  /** Such as `token issue`. */
  readonly name: string;
  readonly words: readonly string[];
  /** Whether a flag was typed, or set by its variable. */
  readonly has: (flag: string) => boolean;
  readonly format: unknown;
  readonly hasDryRun: boolean;
  readonly typed: readonly string[];
}

const SETTINGS = ["--data", "--esdb", "--postgres-log", "--backups", "--chronicle", "--as", "--json"];
const REMARKS = ["--id", "--note", "--secret", "--when", "--meta", "--dry-run", "--as"];

/** The flags that would do nothing in this call. */
const idle = ({ name, words, has, format, hasDryRun, typed }: Heard): (readonly string[] | false)[] => {
  const allBut = (...kept: string[]) => typed.filter((flag) => ![...kept, "--lang"].includes(flag));
  const isBare = words.length === 0 && allBut(...SETTINGS, ...REMARKS).length === 0;
  return [
    !hasDryRun && !RECORDING.test(name) && ["--as"],
    !hasDryRun && !/^(exchange|erase|lost|serve|discord)$/.test(name) && ["--backups"],
    OF_EVERY_CHRONICLE.test(name) && ["--chronicle"],
    NEVER_JSON.test(name) && !has("--print-commands") && ["--json"],
    name === "demo" && SETTINGS,
    has("--print-commands") && allBut("--print-commands", "--json"),
    has("--template") && allBut("--template"),
    format !== undefined && format !== "jsonl" && /^(stats|export|lost)$/.test(name) && ["--json"],
    (name === "export" ? (format ?? "csv") !== "csv" || has("--json") : format !== "csv") && ["--delimiter"],
    has("--proof") && allBut("--proof", "--seal", "--json"),
    /^(export|proof)$/.test(name) && !has("--output") && ["--overwrite"],
    name === "proof" && has("--output") && ["--json"],
    name === "backup" && words[0] === "-" && ["--overwrite", "--json"],
    name === "lost" && has("--restore") && ["--format"],
    /^(serve|demo)$/.test(name) && !has("--postgres") && ["--npcs"],
    name === "serve" && !has("--discord") && ["--discord-api"],
    name === "show" && words.length > 0 && ["--retired"],
    name === "log" && has("--all") && ["--limit"],
    name === "replay" && has("--test") && ["--script", "--json"],
    /^(pool|exchange)$/.test(name) &&
      words.length < 2 && ["--no-penalty", ...SETTINGS.filter((flag) => flag !== "--json")],
    name === "exchange" && !has("--apply") && ["--as"],
    /^(rules|turn)$/.test(name) && isBare && REMARKS,
  ];
};

export const unheeded = (name: string, program: Command, parser: Command): Refusal | undefined => {
  const flagsFrom = (source: string): string[] =>
    [program, parser].flatMap((each) =>
      each.options.flatMap((option) =>
        each.getOptionValueSource(option.attributeName()) === source ? (option.long ?? []) : [],
      ),
    );
  const typed = flagsFrom("cli");
  const given = [...typed, ...flagsFrom("env")];
  const flag = idle({
    name,
    words: parser.args,
    has: (each) => given.includes(each),
    format: parser.getOptionValue("format"),
    hasDryRun: parser.options.some(({ long }) => long === "--dry-run"),
    typed,
  })
    .flatMap((flags) => flags || [])
    .find((each) => typed.includes(each));
  return flag === undefined ? undefined : misused(misuse.idleFlag(flag));
};
