import type { Replacement } from "../../../domain/commands.ts";
import type { Footing, Step } from "../../ledger/imported.ts";
import { REGISTRATION_ID, rowId, sessionId } from "./marks.ts";
import type { Recognised } from "./recognise.ts";
import type { Row } from "./rows.ts";

/** A command, and the line that asks for it. */
export interface Cue {
  readonly line: number | null;
  readonly step: Step;
}

/** For the purpose of a spend and the reason of a recovery, which the rules require and a log may lack. */
const UNSTATED = "unspecified";

/** A log keeps no turns, so its spends are spread. */
const deedOf = ({ action, damage, amount, source, attacker, purpose, cost }: Row): Replacement => {
  switch (action) {
    case "hit":
      return { type: "ApplyDamage", damage, levels: amount, source, attacker };
    case "heal":
      return { type: "SpendBloodToHeal", points: amount, spread: true };
    case "spend":
      return { type: "SpendBlood", points: amount, purpose: purpose ?? source ?? UNSTATED, spread: true };
    case "feed":
      return { type: "GainBlood", points: amount, source };
    case "recover":
      return { type: "GrantRecovery", damage, levels: amount, reason: purpose ?? source ?? UNSTATED, blood: cost };
  }
};

/** Whether the open session is one that an interrupted import started. */
export const leftOpen = ({ chronicle: { session }, imported }: Footing): boolean => {
  const start = session === null ? undefined : sessionId("start", session);
  return imported.some(({ id }) => id === start);
};

/** The commands that record a log's new rows. It ends the sessions that an import started, and revisits ended ones late. */
export function* scriptOf(
  footing: Footing,
  { fresh, destination }: Recognised,
  npc: boolean | undefined,
): Generator<Cue> {
  const chronicle = footing.id;
  const used = new Set(footing.chronicle.usedSessions);
  const registered = new Set(footing.cast.keys());
  let open = footing.chronicle.session;
  let ours = leftOpen(footing);
  let lastDate: string | undefined;

  const end = (session: number): Cue => ({
    line: null,
    step: { type: "EndSession", chronicle, id: sessionId("end", session), occurredAt: lastDate },
  });

  for (const [index, entry] of fresh.entries()) {
    const { row, character, session } = entry;
    const { line, date: occurredAt, name, note } = row;
    if (session !== undefined && !used.has(session)) {
      if (open !== null) yield end(open);
      const id = sessionId("start", session);
      yield { line, step: { type: "StartSession", chronicle, id, number: session, occurredAt } };
      used.add(session);
      [open, ours] = [session, true];
    }
    const forSession = session === open ? undefined : session;
    if (forSession === undefined) lastDate = occurredAt;
    const address = { chronicle, character, occurredAt, forSession };
    if (!registered.has(character)) {
      yield { line, step: { type: "RegisterCharacter", ...address, id: REGISTRATION_ID, name, npc } };
      registered.add(character);
    }
    yield { line, step: { ...deedOf(row), ...address, id: rowId(destination, index, entry), note } };
  }
  if (ours && open !== null) yield end(open);
}
