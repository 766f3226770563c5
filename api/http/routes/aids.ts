import { DicePool } from "../../../domain/table-aids.ts";
import { dicePool, DicePoolRequest, exchange, Exchange, ExchangeRequest } from "../../../ledger/queries/aids.ts";
import { jsonRoute, NO_QUERY } from "../route.ts";

const post = { method: "post", query: NO_QUERY } as const;

export const aidRoutes = [
  jsonRoute(
    {
      ...post,
      operation: "dicePool",
      path: "/v1/aids/dice-pool",
      summary: "Add up a dice pool. Rolls and records nothing",
      takes: DicePoolRequest,
      gives: DicePool,
    },
    ({ context, body }) => dicePool(context, body),
  ),
  jsonRoute(
    {
      ...post,
      operation: "exchange",
      path: "/v1/aids/exchange",
      summary: "Work an exchange from the table's successes. Rolls and records nothing",
      takes: ExchangeRequest,
      gives: Exchange,
    },
    ({ context, body }) => exchange(context, body),
  ),
];
