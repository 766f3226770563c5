import { type Accepted, type Answer, type Door, Halt, openDoor } from "../../ledger/door.ts";
import { cli } from "../../wording/cli.ts";
import type { Lang, Text } from "../../wording/text.ts";
import { drawAnswer } from "./draw/answer.ts";
import { complain, jsonLine, print } from "./terminal.ts";
import { entryOf } from "./words.ts";

export interface Settings {
  readonly data?: string;
  readonly esdb?: string;
  readonly chronicle?: string;
  readonly as?: string;
  readonly json?: boolean;
}

/** A command's own flags, named as the fields that they fill. The ledger decodes them. */
export type Flags = Readonly<Record<string, unknown>>;

/** What one call of the command line works with. */
export class Shell {
  readonly ledger: Door;
  readonly settings: Settings;
  readonly told = new Set<string>();
  #chronicle: Promise<string> | undefined;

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
  async send(command: Flags, { dryRun, when, expect, ...flags }: Flags): Promise<Answer> {
    const chronicle =
      command.type === "CreateChronicle" ? this.settings.chronicle || undefined : await this.chronicle();
    const input = { chronicle, ...flags, occurredAt: when, expectedEntry: expect, ...command };
    return this.ledger.execute(input, { dryRun: dryRun === true });
  }

  async tell(answer: Answer, draw: (accepted: Accepted, lang: Lang) => string[] = drawAnswer): Promise<void> {
    if (!answer.ok) process.exitCode = 1;
    if (this.settings.json) await print(jsonLine(answer));
    else if (answer.ok) await print(...draw(answer, this.lang));
    else complain(answer.detail);
  }

  async record(command: Flags, flags: Flags): Promise<void> {
    await this.tell(await this.send(command, flags));
  }

  async recordOn(name: string, command: Flags, flags: Flags): Promise<void> {
    await this.record({ ...command, character: await this.character(name) }, flags);
  }

  /** Prints a query's result: as it is for `--json`, and otherwise drawn. */
  async show(result: unknown, draw: () => Text | string[] | Promise<string[]>): Promise<void> {
    const drawn = this.settings.json ? [jsonLine(result)] : await draw();
    await print(
      ...(Array.isArray(drawn) ? (drawn.length > 0 ? drawn : [cli.nothingFound[this.lang]]) : [drawn[this.lang]]),
    );
  }
}
