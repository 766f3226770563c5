import type { AuditRow } from "../../projections/queries/entries.ts";
import { entryText } from "../../wording/entries.ts";
import { history } from "../../wording/web/history.ts";
import { Fold } from "../kit/form.tsx";
import { Icon } from "../kit/icon.tsx";
import { t, timeText } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { VitalsLine } from "../table/vitals.tsx";

// The parts of an entry that the history and the replay both show.

export const EntryWords = ({ row }: { row: AuditRow }) => {
  const { href, sheets } = useChronicle();
  const { character, revertedBy, reverts, link } = row;
  const words = t(entryText(row.events));
  const linked = link && sheets.find((sheet) => sheet.character === link.character);
  return (
    <div class="entry-words">
      <p>
        <b>{row.name}</b> <span class="entry-number">#{row.entry}</span> {revertedBy === null ? words : <s>{words}</s>}
      </p>
      {row.note && <p class="entry-note">{row.note}</p>}
      <p class="entry-facts">
        <span>
          <time dateTime={row.occurredAt}>{timeText(row.occurredAt)}</time> {t(history.by(row.actor))}
        </span>
        {row.late && <span class="tag">{t(history.late)}</span>}
        {revertedBy !== null && (
          <a href={href("history", { character, entry: revertedBy })}>{t(history.revertedBy(revertedBy))}</a>
        )}
        {reverts !== null && <a href={href("history", { character, entry: reverts })}>{t(history.reverts(reverts))}</a>}
        {linked && <a href={href("history", link)}>{t(history.otherHalf(linked.name, link.entry))}</a>}
      </p>
    </div>
  );
};

export const EntryChange = ({ row: { before, after, character } }: { row: AuditRow }) => {
  const boxes = useChronicle().sheets.find((sheet) => sheet.character === character)?.track.boxes.length;
  return (
    <div class="change">
      <p class="before">
        {before && (
          <>
            <span class="caption">{t(history.before)}</span>
            <VitalsLine vitals={before} boxes={boxes} />
          </>
        )}
      </p>
      {before && <Icon name="next" />}
      <p class="after">
        <span class="caption">{t(history.after)}</span>
        <VitalsLine vitals={after} boxes={boxes} />
      </p>
    </div>
  );
};

export const RawEvents = ({ row: { type, id, command, events, recordedAt, hash } }: { row: AuditRow }) => (
  <Fold title={t(history.raw)}>
    <pre tabIndex={0}>{JSON.stringify({ events, command: { type, id, ...command }, recordedAt, hash }, null, 2)}</pre>
  </Fold>
);
