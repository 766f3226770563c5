import { findEvent } from "../../domain/events.ts";
import { type Accepted, type Answer, type AuditRow, type Door, Halt, openDoor } from "../../ledger/door.ts";
import { cli } from "../../wording/cli.ts";
import { nightMisuse } from "../../wording/night-help.ts";
import type { Lang, Text } from "../../wording/text.ts";
import { drawAnswer, entriesOf } from "./draw/answer.ts";
import { complain, jsonLine, print } from "./terminal.ts";
import { severalIn } from "./targets.ts";
import { entryOf, Misuse } from "./words.ts";

export interface Settings {
  readonly data?: string;
  readonly esdb?: string;
  readonly chronicle?: string;
  readonly as?: string;
  readonly json?: boolean;
}

/** A command's own flags, named as the fields that they fill. The ledger decodes them. */
export type Flags = Readonly<Record<string, unknown>>;

/** A command's fields from its flags. The id and the dry run are left to whoever sends it. */
const fieldsOf = ({ id, dryRun, when, expect, ...flags }: Flags): Flags => ({
  ...flags,
  occurredAt: when,
  expectedEntry: expect,
});

/** What one call of the command line works with. */
export class Shell {
  readonly ledger: Door;
  readonly settings: Settings;
  readonly told = new Set<string>();
  #chronicle: Promise<string> | undefined;
  #gathered: Flags[] | undefined;

  private constructor(ledger: Door, settings: Settings) {
    this.ledger = ledger;
    this.settings = settings;
  }

  /** Only a server has others who would wait for its work, so only a server asks for `threads`. */
  static async open(settings: Settings, lang: Lang, threads = false): Promise<Shell> {
    // A variable that is set and empty counts as unset.
    const [data, esdb, actor] = [settings.data || undefined, settings.esdb || undefined, settings.as || undefined];
    return new Shell(await openDoor({ data, esdb, actor, lang, threads }), settings);
  }

  /** A shell that sends nothing, and adds to a group what it is told to record. */
  gathering(commands: Flags[]): Shell {
    const shell = new Shell(this.ledger, this.settings);
    shell.#gathered = commands;
    return shell;
  }

  get lang(): Lang {
    return this.ledger.lang;
  }

  /** Every command ends by telling of entries that the log has lost, unless it has said just that. */
  async leave(): Promise<void> {
    // A store that cannot be read has been reported by the command itself.
    const losses = await this.ledger.losses().catch(() => []);
    for (const { detail } of losses) if (!this.told.has(detail)) complain(detail);
    await this.ledger.close();
  }

  /** The one that was named, or else the only one. */
  chronicle(): Promise<string> {
    if (this.settings.chronicle) return Promise.resolve(this.settings.chronicle);
    return (this.#chronicle ??= this.ledger.chronicles().then((all) => {
      const ids = all.map(({ chronicle }) => chronicle);
      if (ids[0] !== undefined && ids.length === 1) return ids[0];
      this.#chronicle = undefined;
      throw ids.length === 0 ? new Halt("not-found", cli.noChronicleYet) : new Halt("invalid", cli.whichChronicle(ids));
    }));
  }

  /** The id of the character that a name, or the start of one, means. */
  async character(name: string): Promise<string> {
    return this.ledger.characterId(await this.chronicle(), name);
  }

  async characterIfNamed(name: string | undefined): Promise<string | undefined> {
    return name === undefined ? undefined : this.character(name);
  }

  /** A point in history, where the `irena` of `irena#5` may be shortened too. */
  async point(at: string | undefined): Promise<string | undefined> {
    const { name, entry } = entryOf(at ?? "");
    return entry === undefined ? at : `${await this.character(name)}#${entry}`;
  }

  /** Sends a command to the chronicle. */
  async send(command: Flags, flags: Flags): Promise<Answer> {
    if (this.#gathered) throw new Misuse(nightMisuse.notForAGroup);
    const chronicle =
      command.type === "CreateChronicle" ? this.settings.chronicle || undefined : await this.chronicle();
    const input = { chronicle, id: flags.id, ...fieldsOf(flags), ...command };
    return this.ledger.execute(input, { dryRun: flags.dryRun === true });
  }

  /** The entries that an undo took back. It is recorded by now, so views that fail only shorten what is said. */
  async #takenBack(answer: Accepted): Promise<AuditRow[]> {
    const chronicle = await this.chronicle();
    const reads = entriesOf(answer).map(async ({ character, events }) => {
      const entry = findEvent(events, "EntryReverted")?.entry;
      return entry === undefined ? [] : (await this.ledger.audit(chronicle, { character, entry })).rows;
    });
    return (await Promise.all(reads).catch(() => [])).flat();
  }

  async tell(answer: Answer, isUndo = false): Promise<void> {
    if (!answer.ok) process.exitCode = 1;
    if (this.settings.json) await print(jsonLine(answer));
    else if (answer.ok) await print(...drawAnswer(answer, isUndo ? await this.#takenBack(answer) : [], this.lang));
    else complain(answer.detail);
  }

  async record(command: Flags, flags: Flags): Promise<void> {
    if (this.#gathered && "character" in command) this.#gathered.push({ ...fieldsOf(flags), ...command });
    else
      await this.tell(await this.send(command, flags), command.type === "UndoLatest" || command.type === "RevertEntry");
  }

  async recordOn(name: string, command: Flags, flags: Flags): Promise<void> {
    await this.record({ ...command, character: await this.character(name) }, flags);
  }

  /** As `recordOn`, where the name may be a list or a pattern: then it is one action on them all. `field` takes each id. */
  async recordOnEach(names: string, command: Flags, flags: Flags, field = "character"): Promise<void> {
    const ids = await severalIn(this, names);
    if (!ids) return this.record({ ...command, [field]: await this.character(names) }, flags);
    const { id, dryRun, note, when, meta, ...own } = flags;
    const commands = ids.map((each) => ({ ...fieldsOf(own), ...command, [field]: each }));
    if (this.#gathered) this.#gathered.push(...commands);
    else await this.record({ type: "RecordTogether", commands }, { id, dryRun, note, when, meta });
  }

  /** Prints a query's result: as it is for `--json`, and otherwise drawn. */
  async show(result: unknown, draw: () => Text | string[] | Promise<string[]>): Promise<void> {
    const drawn = this.settings.json ? [jsonLine(result)] : await draw();
    await print(
      ...(Array.isArray(drawn) ? (drawn.length > 0 ? drawn : [cli.nothingFound[this.lang]]) : [drawn[this.lang]]),
    );
  }
}
