/** The longest gap that is taken for a double tap, and the least time in which something new can be read. */
const DOUBLE_TAP_MS = 650;
const GLANCE_MS = 300;

interface Tap {
  readonly event: MouseEvent;
  readonly control: Element | null;
  readonly dialog: Element | null;
  /** When the page showed what came of it. A slow phone may take a while. */
  drawnAt: number;
}

/** How far a second tap may stray from the first, in pixels. Within one layer, a neighbour may be meant. */
const reachOf = (tap: Tap, first: Tap): number => {
  if (!matchMedia("(pointer: coarse)").matches) return 8;
  return tap.dialog === first.dialog ? 24 : 48;
};

const isStray = (tap: Tap, first: Tap): boolean => {
  const { timeStamp, detail, clientX, clientY } = tap.event;
  const isDouble = timeStamp - first.event.timeStamp < DOUBLE_TAP_MS;
  if (detail === 0) return false;
  if (tap.control === first.control) return isDouble && tap.control?.hasAttribute("data-once") === true;
  // Safari counts no clicks on a touch screen, and no browser counts slow ones.
  const isNear = Math.hypot(clientX - first.event.clientX, clientY - first.event.clientY) < reachOf(tap, first);
  return detail > 1 || (isNear && (isDouble || timeStamp < first.drawnAt + GLANCE_MS));
};

/** The second tap of a double tap must not record again, nor press whatever the first has brought beneath it. */
export const ignoreStrayTaps = (): void => {
  let last: Tap | undefined;
  const guard = (event: MouseEvent): void => {
    const within = (selector: string) => (event.target instanceof Element ? event.target.closest(selector) : null);
    const tap = { event, control: within("button, a"), dialog: within("dialog"), drawnAt: Infinity };
    if (last && isStray(tap, last)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    last = tap;
    requestAnimationFrame(() => (tap.drawnAt = performance.now()));
  };
  addEventListener("click", guard, { capture: true });
  // A tap after typing is no second half of anything.
  addEventListener("input", () => (last = undefined), { capture: true });
};
