import type { AuditRow } from "../../projections/queries/entries.ts";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import { entryText } from "../../wording/entries.ts";
import { storyTimeText } from "../../wording/story.ts";
import { history } from "../../wording/web/history.ts";
import { Fold } from "../kit/form.tsx";
import { ApproximateMark, DiffersMark } from "../kit/history-switch.tsx";
import { Icon } from "../kit/icon.tsx";
import { t, timeText } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { SheetLine, VitalsLine } from "../table/vitals.tsx";
import { Remarks } from "./remarks.tsx";

// The parts of an entry that the history and the replay both show.

type Row = AuditRow | ReplayStep;

const Time = ({ at }: { at: string }) => <time dateTime={at}>{timeText(at)}</time>;

/** An entry that stands in the past has that time, which is not when it was made. */
const WhoAndWhen = ({ row }: { row: Row }) => {
  const { actor, occurredAt, recordedAt, command } = row;
  const original = "originalActor" in row ? row.originalActor : undefined;
  if (original === undefined && !("carried" in command)) {
    return (
      <span>
        <Time at={occurredAt} /> {t(history.by(actor))}
      </span>
    );
  }
  return (
    <>
      <span>
        {occurredAt !== recordedAt && <Time at={occurredAt} />} {original !== undefined && t(history.by(original))}
      </span>
      <span>
        {t(original === undefined ? history.putInBy(actor) : history.mendedBy(actor))} <Time at={recordedAt} />
      </span>
    </>
  );
};

export const EntryWords = ({ row }: { row: Row }) => {
  const { href, sheets, nameOf } = useChronicle();
  const { character, revertedBy, reverts, link } = row;
  const words = t(entryText(row.events, nameOf));
  const linked = link && sheets.find((sheet) => sheet.character === link.character);
  return (
    <div class="entry-words">
      <p>
        <b>{nameOf(character)}</b> <span class="entry-number">#{row.entry}</span>{" "}
        {revertedBy === null ? words : <s>{words}</s>}
      </p>
      <Remarks row={row} />
      <p class="entry-facts">
        <WhoAndWhen row={row} />
        {(row.night > 0 || row.fight !== null) && <span>{t(storyTimeText(row))}</span>}
        {row.late && <span class="tag">{t(history.late)}</span>}
        {row.differs && <DiffersMark />}
        {row.approximate && <ApproximateMark />}
        {revertedBy !== null && (
          <a href={href("history", { character, entry: revertedBy })}>{t(history.revertedBy(revertedBy))}</a>
        )}
        {reverts !== null && <a href={href("history", { character, entry: reverts })}>{t(history.reverts(reverts))}</a>}
        {linked && <a href={href("history", link)}>{t(history.otherHalf(linked.name, link.entry))}</a>}
      </p>
    </div>
  );
};

/** Only a whole sheet says how many boxes there were then. */
const Side = ({ of }: { of: Row["after"] }) => ("track" in of ? <SheetLine sheet={of} /> : <VitalsLine vitals={of} />);

export const EntryChange = ({ row: { before, after } }: { row: Row }) => {
  return (
    <div class="change">
      <p class="before">
        {before && (
          <>
            <span class="caption">{t(history.before)}</span>
            <Side of={before} />
          </>
        )}
      </p>
      {before && <Icon name="next" />}
      <p class="after">
        <span class="caption">{t(history.after)}</span>
        <Side of={after} />
      </p>
    </div>
  );
};

export const RawEvents = ({ row: { type, id, command, events, recordedAt, hash } }: { row: Row }) => (
  <Fold title={t(history.raw)}>
    <pre tabIndex={0}>{JSON.stringify({ events, command: { type, id, ...command }, recordedAt, hash }, null, 2)}</pre>
  </Fold>
);
