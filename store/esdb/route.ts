import { type EndPoint, NotLeaderError } from "@eventstore/db-client";
import type { Settings } from "./connection-string.ts";
import { NotSent, reasonOf, SILENT } from "./failures.ts";
import { dial, type Link, nameOf } from "./link.ts";

/** The way to the leader: the URL's nodes in turn, and whichever node a follower names. */
export interface NodeRoute {
  /** The link in use, or a new one. Fails with `NotSent`. */
  link(): Promise<Link>;
  /** Gives up on a link that failed, and picks the node to try next. */
  leave(link: Link, error: unknown): void;
  close(): Promise<void>;
}

export const routeTo = (settings: Settings, attemptMs: number): NodeRoute => {
  const { nodes } = settings;
  let target = nodes[0];
  let untried: readonly EndPoint[] = nodes;
  let current: Promise<Link> | null = null;
  let dialling: AbortController | undefined;
  let closed = false;

  const moveOn = (failed: EndPoint, leader?: EndPoint): void => {
    untried = untried.filter((node) => nameOf(node) !== nameOf(failed));
    if (untried.length === 0) untried = nodes.filter((node) => nameOf(node) !== nameOf(failed));
    target = leader ?? untried[0] ?? nodes[0];
    current = null;
  };

  const connect = async (node: EndPoint): Promise<Link> => {
    const attempt = (dialling = new AbortController());
    const timer = setTimeout(() => attempt.abort(), attemptMs);
    try {
      return await dial(node, settings, attempt.signal);
    } catch (error) {
      moveOn(node);
      throw new NotSent(attempt.signal.aborted ? SILENT : reasonOf(error));
    } finally {
      clearTimeout(timer);
    }
  };

  const leave = (link: Link, error: unknown): void => {
    if (link.retired.aborted) return;
    link.retire();
    moveOn(link.node, error instanceof NotLeaderError ? error.leader : undefined);
  };

  return {
    link: async () => {
      if (closed) throw new NotSent("the log is closed");
      const link = await (current ??= connect(target));
      if (link.isLive()) return link;
      const lost = new NotSent("the connection was lost");
      leave(link, lost);
      throw lost;
    },
    leave,
    close: async () => {
      closed = true;
      dialling?.abort();
      (await current?.catch(() => null))?.retire();
    },
  };
};
