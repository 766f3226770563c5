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
  /** It is not sent again. An earlier attempt may have arrived, so it is looked for once the ledger answers. */
  | { readonly state: "cancelled" }
  /** It waited so long that the table may have moved on, and the ledger does not have it. */
  | { readonly state: "asking" }
  /** `tooLate` marks one that was cancelled after it had arrived. */
  | { readonly state: "recorded"; readonly answer: Accepted; readonly tooLate?: boolean }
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

const isQueued = (action: Action): boolean => isPending(action) || action.status.state === "cancelled";

/** A spend that must wait for the network names its turn, since the table may be in another when it arrives. */
const inTurn = (command: Command, turn: number | null): Command =>
  turn !== null && (command.type === "SpendBlood" || command.type === "SpendBloodToHeal") && !command.spread
    ? { ...command, turn: command.turn ?? String(turn) }
    : command;

/**
 * All that one actor has sent to one chronicle from this browser, delivered in order, each under its own id.
 * Each action has a key of its own in the storage, so tabs never overwrite each other. Two may send the same
 * action, which counts once. `cutOffIn` gives the turn in which the page lost the ledger, while it has.
 */
export const openOutbox = (
  chronicle: string,
  actor: string,
  onAccepted: (answer: Accepted) => void,
  cutOffIn: () => number | null,
) => {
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

  /** What becomes of one attempt. An old or a cancelled action is only looked for, by a dry run under its id. */
  const attempt = async ({ id, command, status }: Action): Promise<Status | "gone" | "unanswered"> => {
    const isCancelled = status.state !== "sending";
    const looks = isCancelled || Date.now() - status.since > ASK_AFTER_MS;
    try {
      const answer = await (looks ? preview : post)({ ...command, id });
      if (looks && !isRepeat(answer)) return isCancelled ? "gone" : { state: "asking" };
      onAccepted(answer);
      return { state: "recorded", answer };
    } catch (error) {
      const problem = problemOf(error);
      const { code, message } = problem;
      // A ledger that cannot be read cannot say whether an earlier attempt arrived.
      const isUnknown =
        isTemporary(problem) || (code === "unavailable" && (isCancelled || (status.unanswered && !looks)));
      if (isUnknown || code === "unauthenticated") return "unanswered";
      return isCancelled ? "gone" : { state: "refused", reason: { code, message } };
    }
  };

  const settle = ({ id, command }: Action, outcome: Awaited<ReturnType<typeof attempt>>): void => {
    const status = find(id)?.status;
    if (outcome === "gone") keep(id, null);
    else if (outcome === "unanswered") {
      if (status?.state === "sending") mark(id, { ...status, unanswered: true });
    } else if (outcome.state === "recorded") mark(id, { ...outcome, tooLate: status?.state === "cancelled" });
    else if (status?.state === "cancelled") keep(id, null);
    else {
      mark(id, outcome);
      // Later moves of the marker went on from this one.
      const moves = command.type === "SetTurn" && outcome.state === "refused" ? pending.peek() : [];
      for (const later of moves) if (later.command.type === "SetTurn") mark(later.id, outcome);
    }
  };

  const deliver = (): void => {
    const first = actions.peek().find(isQueued);
    if (!running || delivering || !first || first.status.state === "asking") return;
    clearTimeout(timer);
    delivering = true;
    void attempt(first).then((outcome) => {
      delivering = false;
      settle(first, outcome);
      if (outcome === "unanswered") timer = window.setTimeout(deliver, pause);
      else deliver();
      pause = outcome === "unanswered" ? Math.min(2 * pause, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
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
      const movesMarker = pending.peek().some((action) => action.command.type === "SetTurn");
      const timed = inTurn(command, movesMarker ? null : cutOffIn());
      keep(id, { id, madeAt, command: timed, status: { state: "sending", since: Date.now() } });
      deliver();
      return id;
    },

    cancel: (id: string): void => mark(id, { state: "cancelled" }),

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
