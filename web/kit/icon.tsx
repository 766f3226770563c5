const PATHS = {
  bashing: "M18 5 6 19",
  lethal: "M18 5 6 19M6 5l12 14",
  aggravated: "M12 3v18M4.2 7.5l15.6 9M19.8 7.5l-15.6 9",
  close: "M18 6 6 18M6 6l12 12",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  die: "M12 2 3 12l9 10 9-10zM12 2l-4.5 11L12 16l4.5-3zM3 12l4.5 1M21 12l-4.5 1M12 16v6",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  menu: "M4 7h16M4 12h16M4 17h16",
  check: "m5 13 4 4L19 7",
  warning: "M12 3 2 20h20zM12 10v4M12 17v.2",
} as const;

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
