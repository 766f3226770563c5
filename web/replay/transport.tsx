import { useEffect, useState } from "preact/hooks";
import type { ReplayStep } from "../../projections/queries/replay.ts";
import { entryText } from "../../wording/entries.ts";
import { history } from "../../wording/web/history.ts";
import { Button } from "../kit/button.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";

const BEAT_MS = 1600;

interface TransportProps {
  readonly steps: readonly ReplayStep[];
  readonly position: number;
  readonly moveTo: (position: number) => void;
}

export const Transport = ({ steps, position, moveTo }: TransportProps) => {
  const { nameOf } = useChronicle();
  const [playing, setPlaying] = useState(false);
  const step = steps[position - 1];
  const atEnd = position === steps.length;

  useEffect(() => {
    if (atEnd) setPlaying(false);
    const timer = playing && !atEnd ? setTimeout(() => moveTo(position + 1), BEAT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, position, atEnd, steps]);

  const toggle = (): void => {
    if (!playing) moveTo(atEnd ? 0 : position + 1);
    setPlaying(!playing);
  };
  const count = t(history.stepOf(position, steps.length));

  return (
    <div class="transport">
      <Button icon="previous" label={t(history.previous)} disabled={!step} onClick={() => moveTo(position - 1)} />
      <Button
        look="primary"
        icon={playing ? "pause" : "play"}
        label={t(playing ? history.pause : history.play)}
        onClick={toggle}
      />
      <Button icon="next" label={t(history.next)} disabled={atEnd} onClick={() => moveTo(position + 1)} />
      <input
        type="range"
        min={0}
        max={steps.length}
        value={position}
        aria-label={t(history.step)}
        aria-valuetext={step ? `${count}: ${step.name} ${t(entryText(step.events, nameOf))}` : count}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
      />
      <span class="transport-count">{count}</span>
    </div>
  );
};
