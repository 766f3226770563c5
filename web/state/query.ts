import { useEffect, useState } from "preact/hooks";
import { type Problem, problemOf } from "../client/request.ts";
import { language } from "./language.ts";

export interface Queried<T> {
  /** The latest answer, kept while the next is on its way so that nothing flickers. */
  readonly data?: T;
  readonly problem?: Problem;
  /** Whether `data` or `problem` answers the present key. */
  readonly fresh: boolean;
  readonly again: () => void;
}

/** Loads whenever `key` or the language changes, after a `pause` in milliseconds. An overtaken answer is dropped. */
export const useQuery = <T>(key: readonly unknown[], load: () => Promise<T>, pause = 0): Queried<T> => {
  const [attempt, setAttempt] = useState(0);
  const asked = JSON.stringify([key, attempt, language.get()]);
  const [answer, setAnswer] = useState<{ asked?: string; data?: T; problem?: Problem }>({});

  useEffect(() => {
    let wanted = true;
    const ask = (): void =>
      void load().then(
        (data) => wanted && setAnswer({ asked, data }),
        (error: unknown) => {
          const problem = problemOf(error);
          // What was read stays on a page that has only lost its connection.
          if (wanted)
            setAnswer(({ data }) => ({ asked, problem, data: problem.code === "offline" ? data : undefined }));
        },
      );
    const timer = setTimeout(ask, answer.asked === undefined ? 0 : pause);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked]);

  return { ...answer, fresh: answer.asked === asked, again: () => setAttempt((last) => last + 1) };
};
