import * as original from "fp-ts/lib/Either.js";
import { expect, it } from "vitest";
import * as E from "../../domain/either.ts";

it("chains as fp-ts does", () => {
  const results = ({ flatMap, tap, as }) =>
    [E.left("first"), E.right(1)].flatMap((self) =>
      [(n) => E.left(`second ${n}`), (n) => E.right(n + 1)].map((next) => [
        flatMap(self, next),
        flatMap(next)(self),
        tap(next)(self),
        as(self, undefined),
      ]),
    );
  expect(results(E)).toEqual(results(original));
});
