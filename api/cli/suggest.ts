import type { Command } from "commander";

// The wording suggests "vitae NAME". Here that becomes what works where the reader stands.

const { VITAE_COMMAND, npm_command: underNpm } = process.env;

export const PROGRAM = VITAE_COMMAND || (underNpm === undefined ? "vitae" : "npx vitae");

const WHERE = ["--data", "--esdb", "--postgres-log", "--backups"];

/** These act on one chronicle, and so need the `-c` that this call needed. */
const IN_A_CHRONICLE = ["add", "rule"];

let called = { names: new Set<string>(), where: "", chronicle: "" };

const quoted = (word: string): string => {
  if (/^[\p{L}\d_./:@,+=-]+$/u.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
};

/** A login is never printed. */
const shown = (value: string): string => (/:\/\/.*(@|password)/i.test(value) ? "URL" : quoted(value));

/** What a server suggests is typed in another terminal, which may lack its variables. */
export const rememberCall = (program: Command, names: readonly string[], isServer: boolean): void => {
  const flags = (wanted: readonly string[]): string =>
    program.options
      .filter(({ long = "" }) => wanted.includes(long))
      .flatMap((option) => {
        const value: unknown = program.getOptionValue(option.attributeName());
        const isNeeded = program.getOptionValueSource(option.attributeName()) === "cli" || (isServer && !VITAE_COMMAND);
        return isNeeded && typeof value === "string" && value !== "" ? ` ${option.long ?? ""} ${shown(value)}` : [];
      })
      .join("");
  called = { names: new Set(names), where: flags(WHERE), chronicle: flags(["--chronicle"]) };
};

export const suggested = (message: string): string =>
  message.replace(/(?<![\w/-])vitae ([a-z]+)/g, (whole, name: string, at: number) => {
    if (!called.names.has(name)) return whole;
    const goesElsewhere = name === "demo" || (name === "restore" && message.includes(" --data ", at));
    const flags = goesElsewhere ? "" : called.where + (IN_A_CHRONICLE.includes(name) ? called.chronicle : "");
    return `${PROGRAM}${flags} ${name}`;
  });
