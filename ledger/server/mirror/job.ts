// What a pass of the mirror takes and gives. Kept apart from pg, so that the published types do not need pg's.

export interface Target {
  readonly url: string;
  readonly npcs: boolean;
  /** The build that this mirror last wrote to. */
  readonly build?: string;
}

export interface Reached {
  readonly build: string;
  readonly seq: number;
}

/** Not zero once the mirror is to stop. It is shared memory, so that a worker thread sees it too. */
export type StopFlag = Int32Array;
