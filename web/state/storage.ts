/** A browser may refuse its storage, and then the page only forgets sooner. */
const shelf = (storage: () => Storage) => ({
  read: (key: string): string | null => {
    try {
      return storage().getItem(`vitae.${key}`);
    } catch {
      return null;
    }
  },
  write: (key: string, value: string | null): void => {
    try {
      if (value === null) storage().removeItem(`vitae.${key}`);
      else storage().setItem(`vitae.${key}`, value);
    } catch {
      return;
    }
  },
  /** Tells of each value whose key has this prefix, now and whenever another tab changes one. Gives the way to stop. */
  watch: (prefix: string, watcher: (rest: string, value: string | null) => void): (() => void) => {
    const start = `vitae.${prefix}`;
    const tell = (key: string | null): void => {
      if (key?.startsWith(start)) watcher(key.slice(start.length), storage().getItem(key));
    };
    const listener = ({ key }: StorageEvent): void => tell(key);
    addEventListener("storage", listener);
    try {
      Object.keys(storage()).forEach(tell);
    } catch {
      // Nothing was kept.
    }
    return () => removeEventListener("storage", listener);
  },
});

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);
