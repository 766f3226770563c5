import { signal } from "@preact/signals";

const narrow = matchMedia("(max-width: 40rem)");

/** Whether there is room for only one card across, as on a phone. */
export const isNarrow = signal(narrow.matches);

narrow.addEventListener("change", () => (isNarrow.value = narrow.matches));
