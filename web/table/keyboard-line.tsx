import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Replacement } from "../../domain/commands.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import { line } from "../../wording/web/line.ts";
import { table } from "../../wording/web/table.ts";
import { reasonOf, usePreview } from "../dialogs/preview.tsx";
import { Button } from "../kit/button.tsx";
import { t } from "../state/language.ts";
import { addressOf, useChronicle } from "../state/chronicle-context.ts";
import { useReversal } from "../state/undo.ts";
import { type Reading, readLine } from "./read-line.ts";
import { SheetLine } from "./vitals.tsx";

const Foreseen = ({ sheet, order }: { sheet: Sheet; order: Replacement }) => {
  const { data, problem } = usePreview({ ...order, ...addressOf(sheet) });
  return (
    <>
      <b>{sheet.name}</b>
      {problem
        ? reasonOf(problem, sheet)
        : data?.sheet?.character === sheet.character && <SheetLine sheet={data.sheet} />}
    </>
  );
};

const hintFor = (
  reading: Exclude<Reading<Sheet>, { is: "order" }>,
  example: string,
  undone: string,
  runsTheGame: boolean,
): string => {
  switch (reading.is) {
    case "nobody":
      return t(line.nobody(reading.name));
    case "several":
      return t(line.several(reading.sheets.map(({ name }) => name).join(", ")));
    case "undo":
      return `${t(table.undo)}: ${undone}`;
    case "turn":
      return t(runsTheGame ? table.nextTurn : table.storytellersTurn);
    case "unclear":
      return t(line.forms(example));
  }
};

/** The slash key leads to the line from anywhere on the table. */
const useSlashKey = () => {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const busy = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (event.key !== "/" || event.ctrlKey || event.metaKey || busy) return;
      event.preventDefault();
      input.current?.focus();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  return input;
};

export const KeyboardLine = ({ sheets }: { sheets: readonly Sheet[] }) => {
  const context = useChronicle();
  const id = useId();
  const [typed, setTyped] = useState("");
  const reading = readLine(typed, sheets, context.turn.label);
  const undo = useReversal("UndoLatest");
  const example = sheets[0]?.name.split(" ")[0]?.toLowerCase() ?? "";

  // The line empties at once, so that the next can be typed while this one travels. A refusal shows in the outbox.
  const enter = (event: Event): void => {
    event.preventDefault();
    if (reading.is === "order")
      context.outbox.send({
        ...reading.order,
        ...addressOf(reading.sheet),
        ...(reading.order.type === "ApplyDamage" && { turn: context.summary.turn?.toString() }),
      });
    else if (reading.is === "undo" && undo.send) undo.send();
    else if (reading.is === "turn" && context.runsTheGame) context.turn.set(context.turn.number + 1);
    else return;
    setTyped("");
  };

  return (
    <form class="line" onSubmit={enter}>
      <kbd aria-hidden="true">/</kbd>
      <input
        ref={useSlashKey()}
        type="text"
        value={typed}
        placeholder={t(line.example(example))}
        aria-label={t(line.label)}
        aria-describedby={id}
        aria-keyshortcuts="/"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Escape" && setTyped("")}
      />
      <Button look="quiet">{t(line.enter)}</Button>
      <p id={id} class={typed === "" ? "line-hint idle" : "line-hint"} aria-live="polite">
        {reading.is === "order" ? (
          <Foreseen {...reading} />
        ) : (
          hintFor(reading, example, undo.isSettled ? undo.words : "…", context.runsTheGame)
        )}
      </p>
    </form>
  );
};
