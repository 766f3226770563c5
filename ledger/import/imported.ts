import * as E from "fp-ts/lib/Either.js";
import { isNeed } from "../../domain/actions/facts.ts";
import { decideStep } from "../../domain/actions/step.ts";
import { type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { Character, UNREGISTERED } from "../../domain/character/state.ts";
import { applyChronicleEntry, Chronicle, decideChronicle, NO_SEALING } from "../../domain/chronicle/chronicle.ts";
import { Command, type CommandOf, type OrderOf, type Replacement } from "../../domain/commands.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { LIMITS } from "../../domain/limits.ts";
import { decode } from "../../domain/refusal.ts";
import { listSessions } from "../../projections/chronicles.ts";
import { present } from "../../projections/engine/sql.ts";
import { type ImportedEntry, importedEntries } from "../../projections/queries/imported.ts";
import { countCharacters, findMember } from "../../projections/queries/roster.ts";
import { snapshotOf } from "../../projections/streams.ts";
import { type Head, headAfter, NO_HEAD } from "../../store/entry.ts";
import { StoreError } from "../../store/log.ts";
import { characterStream, chronicleStream } from "../../store/streams.ts";
import { importing } from "../../wording/import.ts";
import { inEach } from "../../wording/text.ts";
import { execute } from "../commands/execute.ts";
import { loadChronicle } from "../commands/run.ts";
import { untilSettled } from "../commands/transact.ts";
import { type Decided, entryOf, intentOf, type NewEntry } from "../commands/entry.ts";
import { type Failure, Halt, orHalt, worded } from "../failure.ts";
import { type Context, within } from "../queries/scope.ts";

// The command handler for an import. It decides as `execute` does, but a whole script before the first write, and
// appends in the script's order, many entries to a commit, which separate commands on one character cannot share.

type SessionCommand = CommandOf<"StartSession" | "EndSession">;
type SheetChange = "RegisterCharacter" | "ChangeCharacter" | "IgnorePain" | "SetStatus" | "SetCondition";

/** One entry on one character. */
export type SheetOrder = OrderOf<Exclude<Replacement["type"], "TransferBlood"> | SheetChange>;
type CharacterImportStep = SheetOrder & { readonly chronicle: string; readonly id?: string };

/** A command that needs no earlier entry. `character` is an id. */
export type ImportStep = SessionCommand | CharacterImportStep;

const isOnSession = (step: ImportStep): step is SessionCommand =>
  step.type === "StartSession" || step.type === "EndSession";

/** The chronicle at one point of the log. A script is checked against it, and written only on top of it. */
export interface Baseline {
  readonly id: string;
  readonly chronicle: Chronicle;
  /** The id of each name asked for that means someone. */
  readonly ids: ReadonlyMap<string, string>;
  readonly cast: ReadonlyMap<string, { readonly head: Head; readonly state: Character }>;
  /** When the open session began. */
  readonly openSince: string | undefined;
  /** How many characters the chronicle has. */
  readonly size: number;
}

/** With what earlier imports had entered by that same point. */
export const baselineOf = async (
  context: Context,
  chronicle: string,
  names: ReadonlySet<string>,
): Promise<{ baseline: Baseline; imported: readonly ImportedEntry[] }> => {
  const id = await within(context, chronicle, (_db, scope) => scope.chronicle);
  await untilSettled(id, () => loadChronicle(context, id));
  return within(context, id, (db, scope) => {
    const ids = new Map<string, string>();
    for (const name of names) {
      const member = findMember(db, scope, name);
      if (member) ids.set(name, member.id);
    }
    const snapshot = (id: string) => present(snapshotOf(db, characterStream(scope.chronicle, id), Character));
    const baseline = {
      id: scope.chronicle,
      chronicle: present(snapshotOf(db, chronicleStream(scope.chronicle), Chronicle)).state,
      openSince: listSessions(db, scope).find(({ endedAt }) => endedAt === null)?.startedAt,
      ids,
      cast: new Map([...new Set(ids.values())].map((id) => [id, snapshot(id)])),
      size: countCharacters(db, scope.chronicle),
    };
    if (baseline.chronicle.openAction !== undefined) throw new Halt("conflict", importing.overtaken);
    return { baseline, imported: importedEntries(db, scope) };
  });
};

/** Plays steps through the deciders, in memory. A refused step changes nothing. */
export class DryRun {
  readonly #baseline: Baseline;
  readonly #cast: Map<string, Character>;
  #chronicle: Chronicle;
  #room: number;

  constructor(baseline: Baseline) {
    this.#baseline = baseline;
    this.#cast = new Map([...baseline.cast].map(([id, { state }]) => [id, state]));
    this.#chronicle = baseline.chronicle;
    this.#room = LIMITS.characters - baseline.size;
  }

  play(step: ImportStep): E.Either<Failure, Decided<CharacterEvent>> {
    return E.flatMap(worded(decode(Command, step)), () =>
      isOnSession(step) ? this.#onSession(step) : this.#onCharacter(step),
    );
  }

  sheet(character: string): Sheet {
    return sheetOf({ chronicle: this.#baseline.id, character }, this.#cast.get(character) ?? UNREGISTERED);
  }

  get sheets(): Sheet[] {
    return [...this.#cast.keys()].map((character) => this.sheet(character));
  }

  #onSession(step: SessionCommand): E.Either<Failure, Decided<CharacterEvent>> {
    const decision = worded(decideChronicle(step, this.#chronicle, NO_SEALING));
    if (E.isRight(decision)) this.#chronicle = applyChronicleEntry(this.#chronicle, decision.right);
    return E.as(decision, { events: [], session: this.#chronicle.session });
  }

  #onCharacter(step: CharacterImportStep): E.Either<Failure, Decided<CharacterEvent>> {
    const { chronicle, id, ...order } = step;
    const known = { state: this.#cast.get(step.character) ?? UNREGISTERED, history: [] };
    const cast = new Map([[step.character, known]]);
    const decision = decideStep(
      { order },
      { chronicle: this.#chronicle, actor: "", mendsAny: true, cast, room: this.#room },
    );
    if (E.isLeft(decision)) {
      if (isNeed(decision.left)) throw new TypeError(`An imported ${step.type} asked for more than its character.`);
      return worded(E.left(decision.left));
    }
    this.#cast.set(step.character, decision.right.after);
    if (known.state.entry === 0) this.#room--;
    return decision;
  }
}

/** A commit holds the log's one write lock, and every table's commands wait for that. */
const ENTRIES_PER_COMMIT = 100;

const write = async (
  context: Context,
  baseline: Baseline,
  steps: Iterable<ImportStep>,
  onWritten: (done: number) => void,
) => {
  const { log, lock, views, characters } = context.core;
  const dryRun = new DryRun(baseline);
  const heads = new Map([...baseline.cast].map(([id, { head }]) => [id, head]));
  let pending: { entry: NewEntry<CharacterEvent>; follows: string | null }[] = [];
  let done = 0;

  const commit = async (): Promise<void> => {
    if (pending.length === 0) return;
    const result = await lock
      .take(baseline.id, false, () =>
        log.append(pending.map(({ entry, follows }) => ({ batch: entry.stored, follows }))),
      )
      .finally(views.wake);
    if (result === "conflict") throw new Halt("conflict", importing.overtaken);
    // A cached character would otherwise catch up later by reading all that was imported.
    for (const { entry } of pending) {
      const { stream, revision } = entry.stored[0];
      const cached = characters.cached(stream);
      if (cached?.head.revision === revision - 1) characters.advance(cached, entry);
    }
    onWritten((done += pending.length));
    pending = [];
  };

  for (const step of steps) {
    const decided = orHalt(dryRun.play(step));
    if (isOnSession(step)) {
      await commit();
      const answer = await execute(context, step, false);
      if (!answer.ok) {
        const detail = inEach(() => answer.detail);
        throw new Halt(answer.code, importing.stopped(detail));
      }
    } else {
      const end = { stream: characterStream(baseline.id, step.character), head: heads.get(step.character) ?? NO_HEAD };
      const entry = entryOf(characters, end, intentOf(step, context.caller.name, false), step, decided);
      heads.set(step.character, headAfter(entry));
      if (pending.push({ entry, follows: end.head.hash }) === ENTRIES_PER_COMMIT) await commit();
    }
  }
  await commit();
};

/**
 * Writes a script that has passed a dry run. Each entry expects the revision that the baseline saw, so whatever
 * stops it, another writer included, leaves a prefix of the script in the log.
 */
export const perform: typeof write = (...args) =>
  write(...args).catch((error: unknown) => {
    // The store's own "nothing was written" speaks of one commit, and earlier ones stand.
    throw error instanceof StoreError ? new Halt("unavailable", importing.storeFailed(error.message)) : error;
  });
