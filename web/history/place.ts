import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { HistoryPages } from "./pages.ts";

// The last few lists are kept as the reader left them, so that Back returns to the same rows at the same place.

const KEPT = 4;

interface Left {
  readonly pages: HistoryPages;
  /** A row's `seq`, and how far it was from the top of the screen. */
  place?: { readonly seq: string; readonly top: number };
}

const lists = new Map<string, Left>();

let followsLink = false;
let cameBack = false;
const ROW = "[data-seq]";

addEventListener(
  "click",
  ({ target }) => (followsLink = target instanceof Element && target.closest("a") !== null),
  true,
);
// It comes before `hashchange`, on which the next page is drawn.
addEventListener("popstate", () => ([cameBack, followsLink] = [!followsLink, false]));

/** The row that was tapped or, failing that, one in the middle of the screen. */
const placeNear = (tapped: EventTarget | null = null): Left["place"] => {
  const inView = [0.5, 0.4, 0.6].map((share) => document.elementFromPoint(innerWidth / 2, innerHeight * share));
  const [row] = [tapped, ...inView].flatMap(
    (each) => (each instanceof Element && each.closest<HTMLElement>(ROW)) || [],
  );
  return row && { seq: row.dataset.seq ?? "", top: row.getBoundingClientRect().top };
};

const returnTo = (place: Left["place"]): void => {
  const row = place && document.querySelector(`[data-seq="${place.seq}"]`);
  if (row) scrollBy(0, row.getBoundingClientRect().top - place.top);
};

/** Holds the rows on screen still when others come in above them, which not every browser does. */
export const useStillRows = (parts: unknown): void => {
  const place = useMemo(() => (scrollY > 0 ? placeNear() : undefined), [parts]);
  useLayoutEffect(() => returnTo(place), [place]);
};

/** The list for a question, which must hold all that the list depends on. */
export const useKeptList = (question: string, start: () => HistoryPages): HistoryPages => {
  const list = useMemo((): Left => {
    const left = (cameBack && lists.get(question)) || { pages: start() };
    cameBack = false;
    lists.delete(question);
    lists.set(question, left);
    for (const old of [...lists.keys()].slice(0, -KEPT)) lists.delete(old);
    return left;
  }, [question]);
  useEffect(() => {
    const note = ({ target }: Event): void => void (list.place = placeNear(target));
    // A page that has just been opened scrolls to its top first.
    const frame = requestAnimationFrame(() => returnTo(list.place));
    addEventListener("click", note, true);
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener("click", note, true);
    };
  }, [list]);
  return list.pages;
};
