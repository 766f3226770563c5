import { type Either, isLeft, right } from "fp-ts/lib/Either.js";

// fp-ts's Either, but for the three combinators that every rule chains. Those of fp-ts copy their arguments at each
// call to tell the piped form from the direct one, and that took a fifth of a command's time.

export { type Either, isLeft, isRight, left, map, mapLeft, right } from "fp-ts/lib/Either.js";

type Next<A, L, B> = (value: A) => Either<L, B>;

export function flatMap<A, M, B>(next: Next<A, M, B>): <L>(self: Either<L, A>) => Either<L | M, B>;
export function flatMap<L, A, M, B>(self: Either<L, A>, next: Next<A, M, B>): Either<L | M, B>;
export function flatMap<L, A, M, B>(first: Either<L, A> | Next<A, M, B>, next?: Next<A, M, B>): unknown {
  if (typeof first === "function") return (self: Either<L, A>) => (isLeft(self) ? self : first(self.right));
  return isLeft(first) ? first : next?.(first.right);
}

export const tap =
  <A, M>(check: Next<A, M, unknown>) =>
  <L>(self: Either<L, A>): Either<L | M, A> => {
    if (isLeft(self)) return self;
    const checked = check(self.right);
    return isLeft(checked) ? checked : self;
  };

export const as = <L, B>(self: Either<L, unknown>, value: B): Either<L, B> => (isLeft(self) ? self : right(value));
