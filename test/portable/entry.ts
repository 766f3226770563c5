export { doorOn, portsIn } from "../../ledger/door.ts";
export { temporaryFolder } from "../../store/folder.ts";
