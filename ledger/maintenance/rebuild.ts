import { mustBeOwner } from "../access/caller.ts";
import type { Context } from "../queries/scope.ts";
import type { OnProgress } from "./progress.ts";

export const project = async (
  { core: { views } }: Context,
  how: "catchUp" | "rebuild",
  onProgress?: OnProgress,
): Promise<{ entries: number }> => {
  const report = (done: number): void => onProgress?.({ step: "project", done });
  views.on("progress", report);
  try {
    return { entries: (await views[how]()).seq };
  } finally {
    views.off("progress", report);
  }
};

/** Empties the views and folds the whole log into them again. */
export const rebuild = async (context: Context, onProgress?: OnProgress): Promise<{ entries: number }> => {
  mustBeOwner(context.caller);
  return project(context, "rebuild", onProgress);
};
