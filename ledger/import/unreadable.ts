import type { Text } from "../../wording/text.ts";

/** The file cannot be read at all. Whoever knows its name adds that. */
export class Unreadable extends Error {
  readonly detail: Text;

  constructor(detail: Text) {
    super(detail.en);
    this.detail = detail;
  }
}
