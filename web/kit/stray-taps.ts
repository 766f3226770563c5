const QUICK_MS = 350;
const SLOW_MS = 650;
const REACH_PX = 24;

interface Tap {
  readonly event: MouseEvent;
  readonly control: Element | null;
}

const isStray = ({ event, control }: Tap, first: Tap): boolean => {
  const elapsed = event.timeStamp - first.event.timeStamp;
  if (!first.control || event.detail === 0) return false;
  if (first.control === control) return control.hasAttribute("data-once") && elapsed < SLOW_MS;
  if (event.detail > 1) return true;
  // Safari counts no clicks on a touch screen. Nobody aims so soon at what a closing dialog has uncovered.
  return (
    matchMedia("(pointer: coarse)").matches &&
    elapsed < (first.control.isConnected ? QUICK_MS : SLOW_MS) &&
    Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY) < REACH_PX
  );
};

/** The second tap of a double tap must not record again, nor press whatever the first has brought beneath it. */
export const ignoreStrayTaps = (): void => {
  let last: Tap | undefined;
  const guard = (event: MouseEvent): void => {
    const tap = { event, control: event.target instanceof Element ? event.target.closest("button, a") : null };
    if (last && isStray(tap, last)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = tap;
  };
  addEventListener("click", guard, { capture: true });
  // A tap after typing is no second half of anything.
  addEventListener("input", () => (last = undefined), { capture: true });
};
