import type { ImportReport } from "../../ledger/import/report.ts";
import type { Grant } from "../../ledger/access/grants.ts";
import type { DicePoolRequest, Exchange, ExchangeRequest } from "../../ledger/queries/aids.ts";
import type { Caller } from "../../ledger/access/caller.ts";
import type { SheetDiff } from "../../ledger/debug/diff.ts";
import type { RefusalRow } from "../../ledger/debug/refusals.ts";
import type { WhatIf, WhatIfRequest } from "../../ledger/debug/what-if.ts";
import type { Loss } from "../../ledger/maintenance/losses.ts";
import type { Verification } from "../../ledger/maintenance/verify.ts";
import type { IssuedToken, TokenRequest } from "../../ledger/access/tokens.ts";
import type { Opponent } from "../../domain/character/rough.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { DicePool } from "../../domain/table-aids.ts";
import type { ChronicleSummary, Session } from "../../projections/chronicles.ts";
import type { HistoryPage } from "../../projections/queries/chronicle-entries.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import type { Scene } from "../../projections/queries/scene.ts";
import type { StatsReport as Report, StatRow } from "../../projections/queries/stats.ts";
import type { Fight } from "../../projections/queries/story.ts";
import type { TimelineRow } from "../../projections/queries/timeline.ts";
import type { Page } from "../../projections/scope.ts";
import type { Query } from "../state/route.ts";
import { json, parsed, problemOf, request } from "./request.ts";

export type Me = Caller & { readonly addresses: readonly string[]; readonly linkUrl: string };

export const MAX_PAGE = 1000;

export const me = () => json<Me>("/v1/me");
export const losses = () => json<Loss[]>("/v1/losses");
export const chronicles = () => json<ChronicleSummary[]>("/v1/chronicles", { query: { closed: true } });
export const dicePool = (body: DicePoolRequest) => json<DicePool>("/v1/aids/dice-pool", { method: "POST", body });
export const exchange = (body: ExchangeRequest) => json<Exchange>("/v1/aids/exchange", { method: "POST", body });

/** The queries on one chronicle. */
export const readerOf = (chronicle: string) => {
  const root = `/v1/chronicles/${encodeURIComponent(chronicle)}`;
  const audit = (query: Query) => json<Page<AuditRow>>(`${root}/audit`, { query });
  return {
    root,
    summary: () => json<ChronicleSummary>(root),
    sessions: () => json<Session[]>(`${root}/sessions`),
    fights: () => json<Fight[]>(`${root}/fights`),
    scene: () => json<Scene>(`${root}/scene`),
    table: (query: Query) => json<Sheet[]>(`${root}/characters`, { query }),
    opponents: () => json<Opponent[]>(`${root}/opponents`),
    audit,
    /** Audit rows with whole sheets, as they were. */
    steps: (query: Query) => json<HistoryPage<ReplayStep>>(`${root}/replay`, { query }),
    diff: (query: Query) => json<SheetDiff[]>(`${root}/diff`, { query }),
    refusals: (query: Query) => json<RefusalRow[]>(`${root}/refusals`, { query }),
    whatIf: (body: WhatIfRequest) => json<WhatIf>(`${root}/what-if`, { method: "POST", body }),
    recap: async (query: Query) => (await request(`${root}/recap`, { query })).text(),
    stats: <R extends Report>(report: R, query: Query) => json<StatRow<R>[]>(`${root}/stats/${report}`, { query }),
    /** Up to `pages` pages, and whether that left some out. */
    timeline: async (query: Query, pages: number): Promise<{ rows: TimelineRow[]; cut: boolean }> => {
      const rows: TimelineRow[] = [];
      let response = await request(`${root}/stats/timeline`, { query: { ...query, limit: MAX_PAGE } });
      for (let page = 1; ; page++) {
        rows.push(...parsed<TimelineRow[]>(await response.text()));
        const next = /<([^>]+)>;\s*rel="next"/.exec(response.headers.get("Link") ?? "")?.[1];
        if (next === undefined || page === pages) return { rows, cut: next !== undefined };
        response = await request(next);
      }
    },
    /** A file with bad rows is refused, and its report is the answer all the same. */
    import: (file: File, query: Query): Promise<ImportReport> =>
      json<ImportReport>(`${root}/imports`, { method: "POST", query, body: file, signal: null }).catch(
        (error: unknown) => {
          const { report } = parsed<{ report?: ImportReport }>(problemOf(error).body);
          if (!report) throw error;
          return report;
        },
      ),
    verify: (seal?: string) => json<Verification>(`${root}/verify`, { method: "POST", body: { seal }, signal: null }),
    tokens: () => json<Grant[]>(`${root}/tokens`),
    invite: (body: TokenRequest) => json<IssuedToken>(`${root}/tokens`, { method: "POST", body }),
    changeInvitation: (id: string, characters: readonly string[]) =>
      json<Grant>(`${root}/tokens/${encodeURIComponent(id)}`, { method: "POST", body: { characters } }),
    revoke: (id: string) => request(`${root}/tokens/${encodeURIComponent(id)}`, { method: "DELETE" }),
  };
};
export type Reader = ReturnType<typeof readerOf>;
