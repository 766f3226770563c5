import { DicePool, DicePoolRequest, Exchange, ExchangeRequest } from "../../../ledger/door.ts";
import { jsonRoute } from "../route.ts";

export const aidRoutes = [
  jsonRoute(
    {
      operation: "dicePool",
      path: "/v1/aids/dice-pool",
      summary: "Add up a dice pool. Rolls and records nothing",
      takes: DicePoolRequest,
      gives: DicePool,
    },
    ({ ledger, body }) => ledger.dicePool(body),
  ),
  jsonRoute(
    {
      operation: "exchange",
      path: "/v1/aids/exchange",
      summary: "Work an exchange from the table's successes. Rolls and records nothing",
      takes: ExchangeRequest,
      gives: Exchange,
    },
    ({ ledger, body }) => ledger.exchange(body),
  ),
];
