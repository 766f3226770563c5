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
});

export const inBrowser = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);
