import type { Db, Statement } from "../../store/sql.ts";
import { writeWaitingRows } from "./inserter.ts";

export type { Db };

/** A statement that is prepared once for each connection. It sees every row that was added before it. */
export const statement = <Params extends unknown[], Row = never>(sql: string): ((db: Db) => Statement<Params, Row>) => {
  const prepared = new WeakMap<Db, Statement<Params, Row>>();
  return (db) => {
    writeWaitingRows();
    let found = prepared.get(db);
    if (!found) prepared.set(db, (found = db.prepare<Params, Row>(sql)));
    return found;
  };
};

/** views.db holds what no projection wrote. The runner answers by rebuilding it. */
export class DamagedViews extends Error {}

/** Reads back a JSON column. */
export const parsed = <A>(codec: { is: (value: unknown) => value is A }, json: string): A => {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new DamagedViews("views.db holds a value that is not JSON");
  }
  if (!codec.is(value)) throw new DamagedViews("views.db holds a value that does not decode");
  return value;
};

export const present = <Row>(row: Row | undefined): Row => {
  if (row === undefined) throw new DamagedViews("views.db lacks a row that others refer to");
  return row;
};
