const WINDOW_MS = 350;
const REACH_PX = 24;

/** The first tap of a double tap may open or close a dialog. The second must not press whatever is then beneath it. */
export const ignoreStrayTaps = (): void => {
  let last: { event: MouseEvent; control: Element | null } | undefined;
  const guard = (event: MouseEvent): void => {
    const control = event.target instanceof Element ? event.target.closest("button, a") : null;
    const first = last;
    last = { event, control };
    if (!first?.control || first.control === control || event.detail === 0) return;
    // Safari counts no clicks on a touch screen.
    const touchedTwice =
      matchMedia("(pointer: coarse)").matches &&
      event.timeStamp - first.event.timeStamp < WINDOW_MS &&
      Math.hypot(event.clientX - first.event.clientX, event.clientY - first.event.clientY) < REACH_PX;
    if (event.detail < 2 && !touchedTwice) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", guard, { capture: true });
};
