import { join } from "node:path";

/** In place of a file or a data folder. Such a database belongs to one connection, so no other thread can open it. */
export const IN_MEMORY = ":memory:";

export const fileIn = (data: string, name: string): string => (data === IN_MEMORY ? data : join(data, name));
