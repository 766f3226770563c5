import { standAsKeeper } from "./keeper.ts";
import { answerMethod } from "./methods.ts";

standAsKeeper(answerMethod);
