import { signal } from "@preact/signals";
import { inTab } from "./storage.ts";

const mended = signal(inTab.read("history") !== "recorded");

/** Whether the past is shown as mended. One choice holds for every page. */
export const useMended = (): boolean => mended.value;

export const chooseMended = (chosen: boolean): void => {
  inTab.write("history", chosen ? null : "recorded");
  mended.value = chosen;
};
