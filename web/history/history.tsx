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
import { ChronicleContext, type OpenChronicle, useChronicle } from "../state/chronicle-context.ts";
import { token } from "../state/credentials.ts";
import { useTask } from "../state/task.ts";
import { ChronicleEntry } from "./chronicle-entry.tsx";
import { EntryChange, EntryWords, RawEvents } from "./entry.tsx";
import { Filters } from "./filters.tsx";
import { Mend, PutBack } from "./mend.tsx";
import { type HistoryPages, historyPages, type Listed, type Part } from "./pages.ts";
import { TableThen } from "./past-table.tsx";
import { useKeptList, useStillRows } from "./place.ts";

const TYPING_MS = 150;

/** A date in the filter is a day where the reader is. */
const instant = (day: string | undefined, time: string): string | undefined => {
  const date = new Date(`${day ?? ""}T${time}`);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
};

const filterIn = (query: URLSearchParams): Query => {
  const field = (key: string) => given(query.get(key) ?? "");
  const asGiven = ["character", "entry", "session", "night", "fight", "turn", "command", "damage", "actor", "text"];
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
    <li class={row.revertedBy === null ? "entry" : "entry reverted"} data-seq={row.seq}>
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
          {runsTheGame && row.revertedBy !== null && <PutBack row={row} onMended={() => setOpen(false)} />}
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

/** `above` is the row before these, if there is one. */
const Rows = ({ rows, above, alone }: { rows: readonly Listed[]; above: Listed | undefined; alone: boolean }) => {
  const { sessions } = useChronicle();
  // Keyed by entry, so that a new entry above does not close a form that is being filled in.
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
        if ((rows[index - 1] ?? above)?.session === row.session) return [entry];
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

/** Drawn again only if its own rows change, so that a new entry costs the same however many are loaded. */
const ListPart = ({
  part,
  above,
  pages,
  alone,
}: {
  part: Part;
  above?: Listed;
  pages: HistoryPages;
  alone: boolean;
}) => {
  const older = useTask();
  return (
    <>
      {useMemo(
        () => (
          <Rows rows={part.rows} above={above} alone={alone} />
        ),
        [part.rows, above?.session],
      )}
      <ProblemNotice problem={older.problem} />
      {part.next !== null && (
        <Button disabled={older.busy} onClick={() => older.run(() => pages.addOlder(part))}>
          {t(history.older)}
        </Button>
      )}
    </>
  );
};

/** The chronicle for the rows, which read only who is who and the sessions. It stays the same while those do. */
const useSteadyChronicle = (): OpenChronicle => {
  const open = useChronicle();
  const cast = open.sheets.map(({ character, name, retired }) => [character, name, retired]);
  return useMemo(() => open, [open.outbox, open.me, JSON.stringify([cast, open.sessions])]);
};

const Found = ({ question, filter, alone }: { question: string; filter: Query; alone: boolean }) => {
  const steady = useSteadyChronicle();
  const id = useMemo(freshId, []);
  const pages = useKeptList(question, () => historyPages(steady.reader, filter));
  const read = useLiveQuery(["history", id], () => pages.catchUp().then(() => true), TYPING_MS);
  const parts = pages.parts.value;
  useStillRows(parts);
  if (parts.length === 0) return <Loaded query={read}>{() => <p class="empty-note">{t(history.none)}</p>}</Loaded>;
  return (
    <ChronicleContext.Provider value={steady}>
      <div class="entry-list">
        {parts.map((part, at) => (
          <ListPart key={part.key} part={part} above={parts[at - 1]?.rows.at(-1)} pages={pages} alone={alone} />
        ))}
      </div>
    </ChronicleContext.Provider>
  );
};

export const History = () => {
  const { href, me, sheets, opponents, chronicle } = useChronicle();
  const { query } = route.value;
  const filter = filterIn(query);
  const entry = query.get("entry");
  // Who is in sight decides what a player sees of the past too.
  const question = JSON.stringify([
    token.value,
    chronicle,
    filter,
    me.npcs || [sheets.map(({ character }) => character), opponents.map(({ name }) => name)],
  ]);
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
      <Found key={question} question={question} filter={filter} alone={entry !== null} />
    </>
  );
};
