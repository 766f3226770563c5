import { hash } from "node:crypto";
import { expect, it } from "vitest";
import { digest } from "../../ledger/import/command-ids.ts";

it.each([6, 8, 12, 16])("spells a digest of %i characters as the ids that are stored do", (length) => {
  const rows = Array.from({ length: 200 }, (_, nth) => ["íñigo", "hit", nth, null]);
  const stored = rows.map((row) => hash("sha256", JSON.stringify(row), "base64url").slice(0, length));
  expect(rows.map((row) => digest(row, length))).toEqual(stored);
});
