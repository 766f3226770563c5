import { mustBeOwner } from "../access/caller.ts";
import type { Context } from "../queries/scope.ts";
import { acceptLosses, type Loss } from "./losses.ts";
import type { OnProgress } from "./progress.ts";

export const project = async (
  { core: { views } }: Context,
  how: "catchUp" | "rebuild",
  onProgress?: OnProgress,
): Promise<{ entries: number }> => {
  const report = (done: number): void => onProgress?.({ step: "project", done });
  views.on("progress", report);
  try {
    const { seq } = await views[how]();
    // The views may have got there unasked, before anyone listened.
    report(seq);
    return { entries: seq };
  } finally {
    views.off("progress", report);
  }
};

export interface Rebuilt {
  readonly entries: number;
  /** The losses that this has accepted, if there were any. */
  readonly accepted?: readonly Loss[];
}

/** Empties the views and folds the whole log into them again. By this the owner accepts the log as it is. */
export const rebuild = async (context: Context, onProgress?: OnProgress): Promise<Rebuilt> => {
  mustBeOwner(context.caller);
  const done = await project(context, "rebuild", onProgress);
  const accepted = await acceptLosses(context);
  return accepted.length === 0 ? done : { ...done, accepted };
};
