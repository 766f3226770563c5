import { computed, signal } from "@preact/signals";
import type { Command } from "../../domain/commands.ts";
import type { Accepted } from "../../ledger/commands/answer.ts";
import { freshId, isRepeat, post, preview } from "../client/commands.ts";
import { isTemporary, parsed, type Problem, problemOf } from "../client/request.ts";
import { inBrowser } from "../state/storage.ts";

const ASK_AFTER_MS = 5 * 60_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

export type Reason = Pick<Problem, "code" | "message">;

type Status =
  | { readonly state: "sending"; readonly since: number; readonly unanswered?: true }
  /** It waited so long that the table may have moved on, and the ledger does not have it. */
  | { readonly state: "asking" }
  | { readonly state: "recorded"; readonly answer: Accepted }
  | { readonly state: "refused"; readonly reason: Reason };

/** One thing that the reader did, and what has become of it. */
export interface Action {
  readonly id: string;
  /** Also its place in the queue. */
  readonly madeAt: number;
  readonly command: Command;
  readonly status: Status;
}

export const isPending = ({ status }: Action): boolean => status.state === "sending" || status.state === "asking";

/**
 * All that one actor has sent to one chronicle from this browser, delivered in order, each under its own id.
 * Each action has a key of its own in the storage, so tabs never overwrite each other. Two may send the same
 * action, which counts once.
 */
export const openOutbox = (chronicle: string, actor: string, onAccepted: (answer: Accepted) => void) => {
  const prefix = `outbox.${JSON.stringify([chronicle, actor])}.`;
  const actions = signal<readonly Action[]>([]);
  const pending = computed(() => actions.value.filter(isPending));
  let running = false;
  let delivering = false;
  let pause = FIRST_PAUSE_MS;
  let timer: number | undefined;

  const find = (id: string): Action | undefined => actions.peek().find((action) => action.id === id);

  const hold = (id: string, action: Action | null): void => {
    const others = actions.peek().filter((other) => other.id !== id);
    actions.value = action ? [...others, action].sort((a, b) => a.madeAt - b.madeAt) : others;
  };

  const keep = (id: string, action: Action | null): void => {
    inBrowser.write(prefix + id, action && JSON.stringify(action));
    hold(id, action);
  };

  /** An action that another tab has dismissed or seen recorded stays so. */
  const mark = (id: string, status: Status): void => {
    const action = find(id);
    if (action && action.status.state !== "recorded") keep(id, { ...action, status });
  };

  /** What becomes of one attempt. An old action is only looked for, by a dry run under its id. */
  const attempt = async ({ id, command }: Action, sending: Extract<Status, { state: "sending" }>): Promise<Status> => {
    const isOld = Date.now() - sending.since > ASK_AFTER_MS;
    try {
      const answer = await (isOld ? preview : post)({ ...command, id });
      if (isOld && !isRepeat(answer)) return { state: "asking" };
      onAccepted(answer);
      return { state: "recorded", answer };
    } catch (error) {
      const problem = problemOf(error);
      const { code, message } = problem;
      // A ledger that cannot be read cannot say whether an earlier attempt arrived.
      const isUnknown = isTemporary(problem) || (code === "unavailable" && sending.unanswered && !isOld);
      if (isUnknown || code === "unauthenticated") return { ...sending, unanswered: true };
      return { state: "refused", reason: { code, message } };
    }
  };

  const deliver = (): void => {
    const [first] = pending.peek();
    if (!running || delivering || first?.status.state !== "sending") return;
    clearTimeout(timer);
    delivering = true;
    void attempt(first, first.status).then((status) => {
      delivering = false;
      const isSilent = status.state === "sending";
      if (!isSilent || find(first.id)?.status.state === "sending") mark(first.id, status);
      if (isSilent) timer = window.setTimeout(deliver, pause);
      else deliver();
      pause = isSilent ? Math.min(2 * pause, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    });
  };

  const sendAgain = (id: string): void => {
    mark(id, { state: "sending", since: Date.now() });
    deliver();
  };

  return {
    actions: computed(() => actions.value),
    pending,
    /** The actions that a form on screen is showing for itself. */
    shownInPlace: signal<readonly string[]>([]),
    sendAgain,

    /** Gives the action's id. */
    send: (command: Command): string => {
      const id = freshId();
      const madeAt = Math.max(Date.now(), (actions.peek().at(-1)?.madeAt ?? 0) + 1);
      keep(id, { id, madeAt, command, status: { state: "sending", since: Date.now() } });
      deliver();
      return id;
    },

    /** One that is being sent cannot be dismissed, since it may have arrived. */
    dismiss: (id: string): void => {
      if (find(id)?.status.state !== "sending") keep(id, null);
      deliver();
    },

    /** The feed is alive, and has shown the entry with this id. An attempt long given up on may have made it. */
    heard: (id?: string): void => {
      const state = id === undefined ? undefined : find(id)?.status.state;
      if (id !== undefined && (state === "refused" || state === "asking")) sendAgain(id);
      else deliver();
    },

    /** Delivers until the function that it returns is called. */
    start: (): (() => void) => {
      running = true;
      const unwatch = inBrowser.watch(prefix, (id, stored) => {
        hold(id, stored === null ? null : parsed<Action>(stored));
        // The storage lists its keys in no order, so all are read before the first is sent.
        queueMicrotask(deliver);
      });
      return () => {
        running = false;
        unwatch();
      };
    },
  };
};
export type Outbox = ReturnType<typeof openOutbox>;
