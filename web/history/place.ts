import { useEffect, useMemo } from "preact/hooks";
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

const placeAt = ({ target }: Event): Left["place"] => {
  const near = [target, document.elementFromPoint(innerWidth / 2, innerHeight / 2)];
  const [row] = near.flatMap((each) => (each instanceof Element && each.closest<HTMLElement>(ROW)) || []);
  return row && { seq: row.dataset.seq ?? "", top: row.getBoundingClientRect().top };
};

const returnTo = ({ place }: Left): void => {
  const row = place && document.querySelector(`[data-seq="${place.seq}"]`);
  if (!row) return;
  row.scrollIntoView();
  scrollBy(0, row.getBoundingClientRect().top - place.top);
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
    const note = (event: Event): void => void (list.place = placeAt(event));
    // A page that has just been opened scrolls to its top first.
    const frame = requestAnimationFrame(() => returnTo(list));
    addEventListener("click", note, true);
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener("click", note, true);
    };
  }, [list]);
  return list.pages;
};
