import {
  BarController,
  BarElement,
  CategoryScale,
  Chart as ChartJs,
  type ChartConfiguration,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { useEffect, useRef } from "preact/hooks";
import { colour } from "./inks.ts";

ChartJs.register(BarController, BarElement, LineController, LineElement, PointElement);
ChartJs.register(CategoryScale, LinearScale, Filler, Legend, Tooltip);
ChartJs.defaults.color = colour("muted");
ChartJs.defaults.borderColor = colour("line");
ChartJs.defaults.font = { ...ChartJs.defaults.font, family: getComputedStyle(document.body).fontFamily, size: 13 };
ChartJs.defaults.maintainAspectRatio = false;
ChartJs.defaults.animation = false;

export type Drawing = ChartConfiguration<"bar" | "line", (number | null)[], string>;

export const Chart = ({ drawing, label }: { drawing: Drawing; label: string }) => {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const chart = canvas.current && new ChartJs(canvas.current, drawing);
    return () => chart?.destroy();
  }, [JSON.stringify(drawing.data)]);
  return (
    <div class="chart">
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
};
