import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { AuditRow } from "../../projections/queries/entries.ts";
import { history } from "../../wording/web/history.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { given } from "../kit/form.tsx";
import { Icon } from "../kit/icon.tsx";
import { Loaded } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { sessionName } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { type Query, route } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { EntryChange, EntryWords, RawEvents } from "./entry.tsx";
import { Filters } from "./filters.tsx";
import { Mend } from "./mend.tsx";

const PAGE = 50;

/** A date in the filter is a day where the reader is. */
const instant = (day: string | undefined, time: string): string | undefined => {
  const date = new Date(`${day ?? ""}T${time}`);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
};

const filterIn = (query: URLSearchParams): Query => {
  const field = (key: string) => given(query.get(key) ?? "");
  const asGiven = ["character", "entry", "session", "command", "damage", "actor", "text"];
  return {
    ...Object.fromEntries(asGiven.map((key) => [key, field(key)])),
    from: instant(field("from"), "00:00:00"),
    to: instant(field("to"), "23:59:59.999"),
    order: "desc",
  };
};

const Entry = ({ row, alone }: { row: AuditRow; alone: boolean }) => {
  const { href, runsTheGame } = useChronicle();
  const [open, setOpen] = useState(alone);
  const mendable = runsTheGame && row.revertedBy === null && row.before !== null && row.type !== "RevertEntry";
  return (
    <li class={row.revertedBy === null ? "entry" : "entry reverted"}>
      <EntryWords row={row} />
      <EntryChange row={row} />
      <button
        type="button"
        class="button quiet square unfold"
        aria-label={t(history.detailsOf(row.name, row.entry))}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name="next" />
      </button>
      {open && (
        <div class="entry-details">
          {mendable && <Mend row={row} onMended={() => setOpen(false)} />}
          <div>
            <a href={href("replay", { session: row.session ?? "latest", seq: row.seq })}>{t(history.inReplay)}</a>
            <RawEvents row={row} />
          </div>
        </div>
      )}
    </li>
  );
};

const Entries = ({ rows, alone }: { rows: readonly AuditRow[]; alone: boolean }) => {
  const { sessions } = useChronicle();
  if (rows.length === 0) return <p class="empty-note">{t(history.none)}</p>;
  // One flat list, keyed by entry, so that a new entry above does not close a form that is being filled in.
  return (
    <ol class="entries">
      {rows.flatMap((row, index) => {
        const session = sessions.find(({ number }) => number === row.session);
        const entry = <Entry key={row.seq} row={row} alone={alone} />;
        if (rows[index - 1]?.session === row.session) return [entry];
        return [
          <li key={`above ${row.seq}`} class="ruled">
            <h2>{session ? sessionName(session) : t(table.noSession)}</h2>
          </li>,
          entry,
        ];
      })}
    </ol>
  );
};

export const History = () => {
  const { reader, href } = useChronicle();
  const { query } = route.value;
  const filter = filterIn(query);
  const entry = query.get("entry");
  const [count, setCount] = useState(PAGE);
  const page = useLiveQuery(
    ["history", filter, count],
    async () => ({ ...(await reader.entries(filter, count)), entry }),
    150,
  );
  return (
    <>
      {entry === null ? (
        <Filters />
      ) : (
        <p class="tip">
          {t(history.oneEntry(entry))}{" "}
          <a href={href("history", { character: query.get("character") })}>{t(history.wholeHistory)}</a>
        </p>
      )}
      <Loaded query={page}>
        {({ rows, next, entry: shown }) => (
          <Fragment key={shown}>
            <Entries rows={rows} alone={shown !== null} />
            {next !== null && (
              <Button disabled={!page.fresh} onClick={() => setCount(2 * count)}>
                {t(history.older)}
              </Button>
            )}
          </Fragment>
        )}
      </Loaded>
    </>
  );
};
