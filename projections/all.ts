import { actions } from "./actions.ts";
import { analytics } from "./analytics.ts";
import { blocks } from "./blocks.ts";
import { broken } from "./broken.ts";
import { characters } from "./characters.ts";
import { chronicles } from "./chronicles.ts";
import { effects } from "./effects.ts";
import type { Projection } from "./engine/projection.ts";
import { feedings } from "./feedings.ts";
import { journal } from "./journal.ts";
import { levels } from "./levels.ts";
import { lineage } from "./lineage.ts";
import { mended } from "./mended/mended.ts";
import { placements } from "./mended/placements.ts";
import { recasts } from "./recasts.ts";
import { restores } from "./restores.ts";
import { npcTexts } from "./sight/npc-texts.ts";
import { states } from "./states.ts";
import { story } from "./story.ts";
import { streams } from "./streams.ts";
import { totals } from "./totals/totals.ts";
import { vitals } from "./vitals.ts";

/** Each may read the tables of those before it. */
export const PROJECTIONS: readonly Projection[] = [
  streams,
  characters,
  journal,
  actions,
  lineage,
  chronicles,
  states,
  effects,
  vitals,
  levels,
  placements,
  story,
  feedings,
  mended,
  blocks,
  totals,
  recasts,
  npcTexts,
  restores,
  broken,
  analytics,
];
