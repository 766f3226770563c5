import type { InScene, Scene } from "../../projections/queries/scene.ts";
import type { Fight } from "../../projections/queries/story.ts";
import { useChronicle } from "./chronicle-context.ts";
import { useLiveQuery } from "./query.ts";

/** The story's time, and what it means for each character. It follows the sheets by a moment. */
export const useScene = (): Scene | undefined => useLiveQuery(["scene"], useChronicle().reader.scene).data;

export const inScene = (scene: Scene | undefined, character: string): InScene | undefined =>
  scene?.characters.find((each) => each.character === character);

export const useFights = (): readonly Fight[] => useLiveQuery(["fights"], useChronicle().reader.fights).data ?? [];
