import type { Replacement } from "../../domain/commands.ts";
import { toUtc } from "../time.ts";
import type { Baseline } from "./baseline.ts";
import { type Destination, marked, REGISTRATION_ID, rowId, sessionId } from "./command-ids.ts";
import type { ImportStep } from "./plan.ts";
import type { Row, Rows } from "./rows.ts";

/** For the purpose of a spend and the reason of a recovery, which the rules require and a log may lack. */
const UNSTATED = "unspecified";

/** A log keeps no turns, so its spends are spread. */
const deedOf = ({
  deed,
  amount,
  source,
  attacker,
  purpose,
  cost,
}: Row): Exclude<Replacement, { type: "TransferBlood" }> => {
  switch (deed.action) {
    case "hit":
      return { type: "ApplyDamage", damage: deed.damage, levels: amount, source, attacker };
    case "heal":
      return { type: "SpendBloodToHeal", points: amount, spread: true };
    case "spend":
      return { type: "SpendBlood", points: amount, purpose: purpose ?? source ?? UNSTATED, spread: true };
    case "feed":
      return { type: "GainBlood", points: amount, source };
    case "recover":
      return {
        type: "GrantRecovery",
        damage: deed.damage,
        levels: amount,
        reason: purpose ?? source ?? UNSTATED,
        blood: cost,
      };
  }
};

/** What the steps are made from. It is held all through a long import, so it keeps no object for each row. */
export interface Outline {
  readonly baseline: Baseline;
  readonly rows: Rows;
  /** The places of the rows to record, in order. */
  readonly fresh: Uint32Array;
  readonly destination: Destination;
  /** Whether the open session is one that an interrupted import started. */
  readonly leftOpen: boolean;
  readonly isNpc: (character: string) => boolean | undefined;
}

/** The commands that record a log's new rows. It ends the sessions that an import started, and revisits ended ones late. */
export function* stepsOf({ baseline, rows, fresh, destination, leftOpen, isNpc }: Outline): Generator<ImportStep> {
  const chronicle = baseline.id;
  const used = new Set(baseline.chronicle.usedSessions);
  const registered = new Set(baseline.characters.keys());
  let open = baseline.chronicle.session;
  let ours = leftOpen;
  let lastDate: string | undefined;
  let since = baseline.openSince;

  /** A session never ends before it began. The table's own then ends now, and one of the file's as it starts. */
  const end = (session: number): ImportStep => {
    const early = lastDate !== undefined && since !== undefined && toUtc(lastDate) < toUtc(since);
    const occurredAt = !early ? lastDate : ours ? since : undefined;
    return { line: null, command: { type: "EndSession", chronicle, id: sessionId("end", session), occurredAt } };
  };

  let [nth, index] = [-1, 0];
  for (const row of rows) {
    if (fresh[index] !== ++nth) continue;
    const entry = marked(row, nth, baseline.ids);
    const { character, session } = entry;
    const { line, date: occurredAt, name, note, secret } = row;
    if (session !== undefined && !used.has(session)) {
      if (open !== null) yield end(open);
      const id = sessionId("start", session);
      yield { line, command: { type: "StartSession", chronicle, id, number: session, occurredAt } };
      used.add(session);
      [open, ours, since] = [session, true, occurredAt ?? new Date().toISOString()];
    }
    const forSession = session === open ? undefined : session;
    if (forSession === undefined) lastDate = occurredAt;
    if (!registered.has(character)) {
      const command = {
        chronicle,
        character,
        id: REGISTRATION_ID,
        occurredAt,
        forSession,
        name,
        npc: isNpc(character),
      };
      yield { line, command: { type: "RegisterCharacter", ...command } };
      registered.add(character);
    }
    const id = rowId(destination, index++, entry);
    // Not a spread, which would leave a hidden class of V8's behind for every row.
    yield {
      line,
      command: Object.assign(deedOf(row), { chronicle, character, id, occurredAt, forSession, note, secret }),
    };
  }
  if (ours && open !== null) yield end(open);
}
