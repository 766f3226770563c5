import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside the components, and can be watched. */
interface Cell<T> {
  readonly get: () => T;
  readonly set: (value: T) => void;
  readonly watch: (watcher: () => void) => () => void;
}

export const cell = <T>(initial: T): Cell<T> => {
  let value = initial;
  const watchers = new Set<() => void>();
  return {
    get: () => value,
    set: (next) => {
      value = next;
      for (const watcher of watchers) watcher();
    },
    watch: (watcher) => {
      watchers.add(watcher);
      return () => void watchers.delete(watcher);
    },
  };
};

export const useCell = <T>(watched: Cell<T>): T => {
  const [, redraw] = useState({});
  useLayoutEffect(() => watched.watch(() => redraw({})), [watched]);
  return watched.get();
};
