import * as E from "fp-ts/lib/Either.js";
import { anyObject, type Codec, integer, oneOf, type TypeOf } from "../domain/codec.ts";
import { type Decision, decode, type Refusal } from "../domain/refusal.ts";
import { DamagedViews } from "../projections/engine/sql.ts";
import { sqliteCode } from "../store/busy.ts";
import { BrokenChain } from "../store/chain.ts";
import { StoreError } from "../store/log.ts";
import { PREFIX } from "../store/streams.ts";
import { say } from "../wording/ledger.ts";
import { explain } from "../wording/rules.ts";
import { type Lang, type Text, text } from "../wording/text.ts";

export const Code = oneOf(
  "invalid",
  "not-found",
  "already-exists",
  "conflict",
  "id-reused",
  "forbidden",
  "not-enough-blood",
  "turn-limit",
  "nothing-to-heal",
  "character-dead",
  "cannot-revert",
  "not-allowed",
  "unavailable",
  "outcome-unknown",
);
export type Code = TypeOf<typeof Code>;

/** What a refusal says in words, as fields. */
export const particulars = {
  figures: anyObject,
  /** Which of a group's commands was refused, from 1. */
  place: integer,
};
type Particulars = { readonly [Field in keyof typeof particulars]?: TypeOf<(typeof particulars)[Field]> };

/** A refusal, in both languages until it meets its reader. */
export interface Failure extends Particulars {
  readonly code: Code;
  readonly detail: Text;
}

export const failure = (code: Code, detail: Text): Failure => ({ code, detail });

/** What a handler gives: its result, or why it refuses. */
export type Refusable<A> = E.Either<Failure, A>;

export const refused = (code: Code, detail: Text): Refusable<never> => E.left({ code, detail });

const LISTED = 20;

const particularsOf = (refusal: Refusal): Particulars => {
  if (refusal.reason === "inGroup") return { ...particularsOf(refusal.refusal), place: refusal.place };
  if (refusal.reason === "onOtherHalf") return particularsOf(refusal.refusal);
  // A fault holds the value that was sent, which may be of any size.
  if (refusal.reason === "malformed") return {};
  const { code, reason, ...facts } = refusal;
  const figures = Object.entries<unknown>(facts).map(([name, value]): [string, unknown] => [
    name,
    Array.isArray(value) ? value.slice(-LISTED) : value,
  ]);
  return figures.length === 0 ? {} : { figures: Object.fromEntries(figures) };
};

export const fromRefusal = (refusal: Refusal): Failure => ({
  ...failure(refusal.code, explain(refusal)),
  ...particularsOf(refusal),
});

export const worded: <A>(decision: Decision<A>) => E.Either<Failure, A> = E.mapLeft(fromRefusal);

/** How a query fails: its promise rejects with this. A command's refusal is an answer instead. */
export class LedgerError extends Error {
  override readonly name = "LedgerError";
  readonly code: Code;

  constructor(code: Code, detail: string) {
    super(detail);
    this.code = code;
  }
}

/** Keeps both languages, so that a server can answer in one and log in the other. */
const failures = new WeakMap<LedgerError, Failure>();

export const errorIn = (lang: Lang, cause: Failure): LedgerError => {
  const error = new LedgerError(cause.code, cause.detail[lang]);
  failures.set(error, cause);
  return error;
};

/** Carries a failure out of plain code, such as a query, up to the ledger's edge. */
export class Halt extends Error {
  readonly failure: Failure;

  constructor(code: Code, detail: Text, more?: Particulars) {
    super(detail.en);
    this.failure = { code, detail, ...more };
  }
}

export const orHalt = <A>(result: E.Either<Failure, A>): A => {
  if (E.isLeft(result)) throw new Halt(result.left.code, result.left.detail);
  return result.right;
};

export const decoded = <A>(codec: Codec<A>, input: unknown): A => orHalt(worded(decode(codec, input)));

const isSystemError = (error: Error): boolean => "syscall" in error || sqliteCode(error) !== "";

/** The failure that an exception stands for. Any other exception is a bug, and is thrown on. */
export const failureOf = (error: unknown): Failure => {
  if (error instanceof Halt) return error.failure;
  if (error instanceof LedgerError)
    return failures.get(error) ?? failure(error.code, text(error.message, error.message));
  if (error instanceof BrokenChain)
    return failure("unavailable", say.brokenChain(error.stream.slice(PREFIX.length), error.entry));
  if (error instanceof StoreError) {
    return error.failure === "outcome-unknown"
      ? failure("outcome-unknown", say.interrupted(error.message))
      : failure("unavailable", say[error.failure](error.message));
  }
  if (error instanceof Error && (error instanceof DamagedViews || isSystemError(error))) {
    return failure("unavailable", say.unavailable(error.message));
  }
  throw error;
};

/** For a `catch` at the ledger's edge, such as of a page that is read after its call has returned. */
export const failingIn =
  (lang: Lang) =>
  (error: unknown): never => {
    throw errorIn(lang, failureOf(error));
  };
