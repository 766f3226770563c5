import { useState } from "preact/hooks";
import { type Problem, problemOf } from "../client/request.ts";

interface Task<T> {
  readonly run: (work: () => Promise<T>) => void;
  readonly busy: boolean;
  readonly result?: T;
  readonly problem?: Problem;
}

/** Work that a button starts, one piece at a time. */
export const useTask = <T>(): Task<T> => {
  const [state, setState] = useState<Omit<Task<T>, "run">>({ busy: false });
  return {
    ...state,
    run: (work) => {
      if (state.busy) return;
      setState({ busy: true });
      work().then(
        (result) => setState({ busy: false, result }),
        (error: unknown) => setState({ busy: false, problem: problemOf(error) }),
      );
    },
  };
};
