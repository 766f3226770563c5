import { useState } from "preact/hooks";
import { inBrowser } from "./storage.ts";

export interface Turn {
  readonly number: number;
  /** What a blood spend carries. It is the bare number, so that pages on the same turn add up together. */
  readonly label: string;
  readonly set: (number: number) => void;
}

/** The turn counter. It stays in this browser, survives a reload, and starts again with each session. */
export const useTurn = (chronicle: string, session: number | null): Turn => {
  const key = `turn.${chronicle}`;
  const [kept, keep] = useState(() => inBrowser.read(key));
  const [keptSession, keptTurn] = kept?.split(":") ?? [];
  const number = (keptSession === String(session) && Number(keptTurn)) || 1;
  return {
    number,
    label: String(number),
    set: (next) => {
      const value = `${String(session)}:${next}`;
      inBrowser.write(key, value);
      keep(value);
    },
  };
};
