import { useMemo, useState } from "preact/hooks";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import { history } from "../../wording/web/history.ts";
import { table } from "../../wording/web/table.ts";
import { freshId } from "../client/commands.ts";
import { Button } from "../kit/button.tsx";
import { given } from "../kit/form.tsx";
import { Icon } from "../kit/icon.tsx";
import { Loaded, ProblemNotice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { sessionName } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { type Query, route } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { useTask } from "../state/task.ts";
import { ChronicleEntry } from "./chronicle-entry.tsx";
import { EntryChange, EntryWords, RawEvents } from "./entry.tsx";
import { Filters } from "./filters.tsx";
import { Mend } from "./mend.tsx";
import { historyPages, type Listed } from "./pages.ts";
import { TableThen } from "./past-table.tsx";

const TYPING_MS = 150;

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
  };
};

const Entry = ({ row, alone }: { row: ReplayStep; alone: boolean }) => {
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
            {row.session !== null && (
              <a href={href("replay", { session: row.session, seq: row.seq })}>{t(history.inReplay)}</a>
            )}
            <RawEvents row={row} />
          </div>
          <TableThen seq={row.seq} character={row.character} />
        </div>
      )}
    </li>
  );
};

const Entries = ({ rows, alone }: { rows: readonly Listed[]; alone: boolean }) => {
  const { sessions } = useChronicle();
  if (rows.length === 0) return <p class="empty-note">{t(history.none)}</p>;
  // One flat list, keyed by entry, so that a new entry above does not close a form that is being filled in.
  return (
    <ol class="entries">
      {rows.flatMap((row, index) => {
        const session = sessions.find(({ number }) => number === row.session);
        const entry =
          "character" in row ? (
            <Entry key={row.seq} row={row} alone={alone} />
          ) : (
            <ChronicleEntry key={row.seq} row={row} />
          );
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

const Found = ({ filter, alone }: { filter: Query; alone: boolean }) => {
  const { reader } = useChronicle();
  const id = useMemo(freshId, []);
  const pages = useMemo(() => historyPages(reader, filter), []);
  const read = useLiveQuery(["history", id], () => pages.catchUp().then(() => true), TYPING_MS);
  const older = useTask();
  return (
    <Loaded query={read}>
      {() => (
        <>
          <Entries rows={pages.rows.value} alone={alone} />
          <ProblemNotice problem={older.problem} />
          {pages.hasOlder.value && (
            <Button disabled={older.busy} onClick={() => older.run(pages.addOlder)}>
              {t(history.older)}
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
};

export const History = () => {
  const { href, me, sheets } = useChronicle();
  const { query } = route.value;
  const filter = filterIn(query);
  const entry = query.get("entry");
  // Who is an NPC decides what a player sees of the past too.
  const question = JSON.stringify([filter, me.npcs || sheets.map(({ character }) => character)]);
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
      <Found key={question} filter={filter} alone={entry !== null} />
    </>
  );
};
