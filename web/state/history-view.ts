import { signal } from "@preact/signals";
import { bindQuery, route } from "./route.ts";
import { inTab } from "./storage.ts";

const mended = signal(inTab.read("history") !== "recorded");

/** Whether the past is shown as mended. One choice holds for every page. */
export const useMended = (): boolean => mended.value;

const choose = (chosen: boolean): void => {
  inTab.write("history", chosen ? null : "recorded");
  mended.value = chosen;
};

/** The field by which a link makes that choice for whoever opens it. */
export const historyInLink = (chosen: boolean) => ({ history: chosen ? "mended" : "recorded" });

route.subscribe(({ query }) => {
  if (query.has("history")) choose(query.get("history") !== "recorded");
});

export const chooseMended = (chosen: boolean): void => {
  if (route.peek().query.has("history")) bindQuery("history").onChange(historyInLink(chosen).history);
  choose(chosen);
};
