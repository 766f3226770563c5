/** Runs at most `size` jobs at once, and the rest in the order of their arrival. */
export const slots = (size: number): (<A>(job: () => Promise<A>) => Promise<A>) => {
  const waiting: (() => void)[] = [];
  let free = size;
  return async (job) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await job();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
};
