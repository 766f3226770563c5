import type { Damage } from "../../domain/character/track.ts";

const TILE = 10;

/** A colour of the style sheet, which a canvas cannot read for itself. */
export const colour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

const HATCHES: Readonly<Record<Damage, string>> = {
  bashing: "M0 10 10 0M-1 1 1-1M9 11l2-2",
  lethal: "M0 10 10 0M0 0l10 10",
  aggravated: "M5 2.5v5M2.8 3.75l4.4 2.5M7.2 3.75l-4.4 2.5",
};

/** Each type is hatched with its own mark, so that colour is not all that tells them apart. */
export const hatching = (damage: Damage): CanvasPattern | string => {
  const tile = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
  const pen = tile.getContext("2d");
  if (!pen) return colour(damage);
  pen.fillStyle = colour(damage);
  pen.fillRect(0, 0, TILE, TILE);
  pen.strokeStyle = "#0007";
  pen.stroke(new Path2D(HATCHES[damage]));
  return pen.createPattern(tile, "repeat") ?? colour(damage);
};
