const SPARE = "dialog";

/** The address, while the browser stands on the spare step that a dialog added to its history. */
let spareAt = history.state === SPARE ? location.href : null;
let closeDialog: (() => void) | undefined;

// The step is not taken out when its dialog closes, since that would race with the next tap. Back skips it instead.
addEventListener("popstate", () => {
  const isSpare = history.state === SPARE;
  const leftSpare = !isSpare && spareAt === location.href;
  spareAt = isSpare ? location.href : null;
  if (!leftSpare) return;
  if (closeDialog) closeDialog();
  else history.back();
});

/** Has Back call `close`, and not leave the page, until the function that it returns is called. */
export const catchBack = (close: () => void): (() => void) => {
  if (history.state !== SPARE) history.pushState(SPARE, "");
  spareAt = location.href;
  closeDialog = close;
  return () => {
    if (closeDialog === close) closeDialog = undefined;
  };
};
