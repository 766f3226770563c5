import * as c from "../../../domain/codec.ts";
import { Command, type EntryRef } from "../../../domain/commands.ts";
import { CharacterEvent, ChronicleEvent, findEvent } from "../../../domain/events.ts";
import { effectsOf } from "../../../domain/history/effects.ts";
import { type Db, parsed } from "../../../projections/engine/sql.ts";
import { characterStream, chronicleStream } from "../../../store/streams.ts";
import { PUT_BACK } from "../../../wording/losses.ts";
import { OWNER } from "../../access/caller.ts";
import type { Accepted, Answer } from "../../commands/answer.ts";
import { execute } from "../../commands/execute.ts";
import { Numbering, paired } from "../../debug/numbering.ts";
import type { Context } from "../../queries/scope.ts";
import { isEndMark, isStartMark, type LostRow } from "./rows.ts";

// Where something was written since, a lost action is sent again as the command that it was, under its own id.

/** An action's first entry, and those that it made on characters. */
export interface LostAction {
  readonly first: LostRow;
  readonly steps: LostRow[];
}

/** A start mark keeps the id of a command on a character as CHARACTER/ID. */
const addressOf = (row: LostRow): { character?: string; id: string } => {
  if (row.character !== null) return { character: row.character, id: row.command_id };
  const [character, ...id] = row.command_id.split("/");
  return "character" in fieldsOf(row.type) && id.length > 0 ? { character, id: id.join("/") } : { id: row.command_id };
};

const fieldsOf = (type: string) => Command.schema.oneOf?.find(({ title }) => title === type)?.properties ?? {};

export const actionsOf = (rows: Iterable<LostRow>): LostAction[] => {
  const actions: LostAction[] = [];
  let open: LostAction | undefined;
  for (const row of rows) {
    if (isEndMark(row)) open = undefined;
    else if (open && row.character !== null && row.command_id === addressOf(open.first).id) open.steps.push(row);
    else actions.push({ first: row, steps: row.character === null ? [] : [row] });
    if (isStartMark(row)) open = actions.at(-1);
  }
  return actions;
};

const placeOf = ({ character, entry }: LostRow): EntryRef => ({ character: character ?? "", entry });
const eventsOf = ({ events }: LostRow) => parsed(c.list(CharacterEvent), events);

/** The entry that a mend took back or put back. */
const mendedBy = (events: readonly CharacterEvent[]): number | undefined => {
  const { reverts, reinstates } = effectsOf(events);
  return reinstates ?? reverts ?? undefined;
};

/** With all that was left to a default filled in, since the defaults have moved on. */
const fieldsFor = ({ first, steps }: LostAction): Record<string, unknown> => {
  const address = addressOf(first);
  const own = steps.find(({ character }) => character === address.character);
  const started = first.character === null && findEvent(parsed(c.list(ChronicleEvent), first.events), "SessionStarted");
  const forSession = (steps[0] ?? first).session ?? undefined;
  const stored = parsed(c.anyObject, first.command);
  const fields = {
    entry: own && mendedBy(eventsOf(own)),
    number: started ? started.number : undefined,
    forSession,
    ...stored,
    ...address,
    chronicle: first.chronicle,
    occurredAt: first.occurred_at,
    expectedTurn: undefined,
    commands: c.list(c.anyObject).is(stored.commands) && stored.commands.map((member) => ({ forSession, ...member })),
  };
  const known = fieldsOf(first.type);
  return Object.fromEntries(Object.entries(fields).filter(([field, value]) => field in known && value !== undefined));
};

/** No entry has this number, so a mend of one that is not back is refused, and never lands on another. */
const NOT_BACK = Number.MAX_SAFE_INTEGER;

const entriesOf = ({
  entries,
  sheet,
  events,
}: Accepted): readonly (EntryRef & { events: readonly CharacterEvent[] })[] =>
  entries ??
  (sheet ? [{ character: sheet.character, entry: sheet.entry, events: events.filter(CharacterEvent.is) }] : []);

/** A copy of one server's answers holds only some entries. Any other may be lost too, and its number another's by now. */
class NumberingIn extends Numbering {
  readonly #copy: Db;
  readonly #chronicle: string;

  constructor(copy: Db, chronicle: string) {
    super();
    this.#chronicle = chronicle;
    this.#copy = copy;
  }

  override of(place: EntryRef): number {
    const held = this.#copy
      .prepare<[string, number]>(
        "SELECT 1 FROM streams s JOIN journal j ON j.stream = s.key WHERE s.name = ? AND j.entry = ?",
      )
      .get(characterStream(this.#chronicle, place.character), place.entry);
    return held ? super.of(place) : NOT_BACK;
  }
}

export class Reentry {
  readonly #context: Context;
  readonly #numbering: Numbering;

  /** The actions are of one chronicle. */
  constructor(context: Context, copy: Db, actions: readonly LostAction[]) {
    this.#context = context;
    this.#numbering = new NumberingIn(copy, actions[0]?.first.chronicle ?? "");
    for (const { steps } of actions) for (const step of steps) this.#numbering.set(placeOf(step), NOT_BACK);
  }

  /** Null for an action that is there already, or is no longer called for. */
  async send(action: LostAction): Promise<Answer | null> {
    const { first, steps } = action;
    if (first.type === "EndSession" && !(await this.#isInItsSession(first))) return null;
    const fields = this.#renumbered(action);
    let answer = (await this.#wouldMiss(action, fields))
      ? await this.#byEntries(action)
      : await this.#execute(first, fields);
    // It was within the limit when it was made, in a turn that is over now.
    if (!answer.ok && answer.code === "turn-limit" && "override" in fieldsOf(first.type))
      answer = await this.#execute(first, { ...fields, override: PUT_BACK[this.#context.lang] });

    if (answer.ok) {
      for (const { was, now } of paired(steps.map(placeOf), entriesOf(answer)).pairs)
        if (now) this.#numbering.set(was, now.entry);
      return answer;
    }
    if (first.type === "RegisterCharacter" && answer.code === "already-exists") this.#numbering.set(placeOf(first), 1);
    return answer.code === "already-exists" || answer.code === "id-reused" ? null : answer;
  }

  #execute({ actor }: LostRow, fields: object, dryRun = false): Promise<Answer> {
    return execute({ ...this.#context, caller: { ...OWNER, name: actor } }, fields, dryRun);
  }

  #renumbered(action: LostAction): object {
    const fields: unknown = fieldsFor(action);
    return Command.is(fields) ? this.#numbering.renumber(fields) : fieldsFor(action);
  }

  async #isInItsSession({ chronicle, session }: LostRow): Promise<boolean> {
    return (await this.#context.core.chronicles.load(chronicleStream(chronicle))).state.session === session;
  }

  #numberOf(step: LostRow, entry: number): number {
    return this.#numbering.of({ ...placeOf(step), entry });
  }

  /** Whether it is an undo or a redo that would now take back something else, or count toward another session. */
  async #wouldMiss({ first, steps }: LostAction, fields: object): Promise<boolean> {
    if (first.type !== "UndoLatest" && first.type !== "RedoLatest") return false;
    if (!(await this.#isInItsSession(first))) return true;
    const trial = await this.#execute(first, fields, true);
    const would = trial.ok ? entriesOf(trial).map(({ character, events }) => [character, mendedBy(events) ?? 0]) : [];
    const meant = steps.map((step) => [step.character, this.#numberOf(step, mendedBy(eventsOf(step)) ?? 0)]);
    return would.join() !== meant.join();
  }

  /** An undo as a group that names its entries. One that is mended already, such as a transfer's second half, is left out. */
  async #byEntries({ first, steps }: LostAction): Promise<Answer> {
    const commands = steps.flatMap((step): object[] => {
      const { character } = step;
      const { reverts, reinstates } = effectsOf(eventsOf(step));
      const mends = Object.entries({ RevertEntry: reverts, ReinstateEntry: reinstates }).flatMap(([type, entry]) =>
        entry === null
          ? []
          : { type, character, entry: this.#numberOf(step, entry), forSession: step.session ?? undefined },
      );
      return mends.length > 0 ? mends : [{ ...parsed(c.anyObject, step.command), character }];
    });
    const { chronicle, command_id: id, occurred_at: occurredAt } = first;
    for (;;) {
      const answer = await this.#execute(first, { type: "RecordTogether", chronicle, id, occurredAt, commands });
      if (answer.ok || answer.code !== "cannot-revert" || !answer.place || commands.length === 1) return answer;
      commands.splice(answer.place - 1, 1);
    }
  }
}
