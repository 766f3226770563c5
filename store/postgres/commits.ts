import { type Append, type AppendResult, type StoredEvent, StoreError } from "../log.ts";
import { breathe } from "../timers.ts";
import { sqlState } from "./hosts.ts";
import type { Link } from "./link.ts";

/** Others wait for the lock while a group is written, so a group stops growing at this many characters. */
const GROUP_SIZE = 1_000_000;

interface Waiting {
  /** As the procedure `append` takes it. */
  readonly job: string;
  readonly resolve: (result: AppendResult) => void;
  readonly reject: (error: unknown) => void;
}

/** The events, and where each stream must end before them. Null if the list is in conflict with itself. */
const jobOf = (appends: readonly Append[]): string | null => {
  const reached = new Map<string, StoredEvent>();
  const ends = [];
  for (const { batch, follows, provided } of appends) {
    if (provided) ends.push([provided.stream, provided.revision, provided.hash]);
    const [first] = batch;
    const end = reached.get(first.stream);
    if (!end) ends.push([first.stream, first.revision - 1, follows]);
    else if (end.revision !== first.revision - 1 || (follows !== null && follows !== end.hash)) return null;
    reached.set(first.stream, batch.at(-1) ?? first);
  }
  const events = appends.flatMap(({ batch }) =>
    batch.map((e) => [e.id, e.stream, e.revision, e.type, e.data, e.envelope, e.hash, e.texts]),
  );
  return JSON.stringify({ ends, events });
};

/** The server refused a value, which one job alone may be to blame for. */
const isOneAtFault = (error: unknown): boolean =>
  error instanceof StoreError && error.failure === "unavailable" && /^(22|54)/.test(sqlState(error.cause));

/** One commit is under way at a time, and the appends that come meanwhile share the next. */
export const commitsOn = (link: Link, schema: string, waitMs: number) => {
  const queue: Waiting[] = [];
  let committing: Promise<void> | undefined;

  const commit = async (group: readonly Waiting[]): Promise<void> => {
    const jobs = `[${group.map(({ job }) => job).join()}]`;
    try {
      const { rows } = await link.write((client, again) =>
        client.query<{ results: string }>(`CALL ${schema}.append($1, $2, $3, NULL)`, [jobs, again, waitMs]),
      );
      group.forEach(({ resolve }, nth) => resolve(rows[0]?.results[nth] === "a" ? "appended" : "conflict"));
    } catch (error) {
      if (group.length > 1 && isOneAtFault(error)) for (const waiting of group) await commit([waiting]);
      else for (const { reject } of group) reject(error);
    }
  };

  const commitAll = async (): Promise<void> => {
    do {
      await breathe();
      let size = 0;
      const full = queue.findIndex(({ job }) => (size += job.length) > GROUP_SIZE);
      await commit(queue.splice(0, full < 0 ? queue.length : full + 1));
    } while (queue.length > 0);
    committing = undefined;
  };

  const append = (appends: readonly Append[]): Promise<AppendResult> =>
    new Promise((resolve, reject) => {
      const job = jobOf(appends);
      if (job === null || appends.length === 0) {
        resolve(job === null ? "conflict" : "appended");
        return;
      }
      queue.push({ job, resolve, reject });
      committing ??= commitAll();
    });

  return { append, finish: async (): Promise<void> => committing };
};
