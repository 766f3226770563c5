import type { Caller } from "../../ledger/access/caller.ts";
import { route, routeOf, shift } from "./route.ts";
import { inBrowser } from "./storage.ts";

// A link to a page may be followed before the invitation is, and the invitation may open in another tab.

export const keepWantedPage = (): void => inBrowser.write("wanted", route.value.path[0] === "c" ? location.hash : null);

export const goToWantedPage = ({ chronicle }: Caller): void => {
  const wanted = inBrowser.read("wanted");
  inBrowser.write("wanted", null);
  if (wanted === null || route.value.path.length > 0) return;
  if (chronicle === null || chronicle === routeOf(wanted).path[1]) shift(wanted);
};
