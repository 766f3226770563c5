import "./buffer.ts";
import { standAsKeeper } from "./keeper.ts";
import { answerRequest } from "./routing.ts";

standAsKeeper(answerRequest);
