import type { Sheet } from "../domain/character/sheet.ts";
import type { CharacterEvent } from "../domain/events.ts";
import type { Accepted, AuditRow } from "../ledger/door.ts";
import { entryText } from "./entries.ts";
import { APPROXIMATE, CONDITION, IGNORING_PAIN, LEVEL, levelsOf, statusText } from "./terms.ts";
import { joined, type Text, text } from "./text.ts";

// What the command line and Discord both say of an answer, before either marks it up.

type Case = Sheet["openCases"][number];

/** More would push the sheet off a screen, and a message in Discord has five rows of buttons. */
export const latestCases = ({ openCases }: Sheet): Case[] => openCases.slice(-3);

export const openCaseText = (open: Pick<Case, "case" | "levels" | "damage">): Text => {
  const { en, es } = levelsOf(open.levels, open.damage);
  return text(`Case ${open.case} is open: ${en} past the last box.`, `Caso ${open.case} abierto: exceso de ${es}.`);
};

/** What a ruling would leave. */
export const optionText = ({ level, condition, dropped }: Case["options"][number]): Text => {
  const left = dropped > 0 && text(`${dropped} dropped`, `${dropped} sin aplicar`);
  return joined([LEVEL[level ?? "unhurt"], condition !== "active" && CONDITION[condition], left], ", ");
};

export const easedText = ({ effectivePenalty: eased, penalty }: Sheet): Text | false =>
  eased !== null && eased !== penalty && text(`so penalty ${eased}`, `queda en ${eased}`);

/** What an entry did, with what the `old` one that it took back had done. */
export const deedText = (events: readonly CharacterEvent[], old: AuditRow | undefined): Text => {
  if (!old) return entryText(events);
  const [{ en, es }, rest] = [entryText(old.events), entryText(events.slice(1))];
  return joined([text(`took back #${old.entry}: ${en}`, `anula #${old.entry}: ${es}`), rest.en !== "" && rest], "; ");
};

export const remarksText = ({ revertedBy: by, late, approximate }: Partial<AuditRow>): Text => {
  const reverted = typeof by === "number" && text(`reverted by #${by}`, `anulada por #${by}`);
  return joined([reverted, late && text("entered late", "anotada más tarde"), approximate && APPROXIMATE], ", ");
};

/** What the end of a session leaves unsettled, and on whom. */
export const looseEnds = ({ openCases = [], ignoringPain = [], statuses = [] }: Accepted): [string, Text][] => [
  ...openCases.map((open): [string, Text] => [open.name, openCaseText(open)]),
  ...ignoringPain.map(({ name }): [string, Text] => [name, IGNORING_PAIN]),
  ...statuses.map(({ name, status }): [string, Text] => [name, statusText(status)]),
];
