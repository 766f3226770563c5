import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { Command } from "../../domain/commands.ts";
import { line } from "../../wording/web/line.ts";
import { commandText } from "../../wording/web/outbox.ts";
import { table } from "../../wording/web/table.ts";
import { reasonOf, usePreview } from "../dialogs/preview.tsx";
import { Button } from "../kit/button.tsx";
import { useAddressee, useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { useReversal } from "../state/undo.ts";
import { type Reading, readingOf } from "./read-line.ts";
import { SheetLine } from "./vitals.tsx";

/** The sheet that a command on one character would leave. Any other command is put into words. */
const Foreseen = ({ command }: { command: Command }) => {
  const { nameOf } = useChronicle();
  const { data, problem } = usePreview(command);
  const sheet = useAddressee(command);
  const alone = "to" in command ? undefined : sheet;
  return (
    <>
      <b>{alone?.name ?? t(commandText(command, nameOf))}</b>
      {problem ? reasonOf(problem, sheet) : alone && data?.sheet && <SheetLine sheet={data.sheet} />}
    </>
  );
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
  const [reading, setReading] = useState<Reading>({ is: "unclear" });
  useEffect(() => void readingOf(typed, sheets, context).then(setReading), [typed, sheets, context.turn.number]);
  const undo = useReversal("UndoLatest");
  const example = sheets[0]?.name.split(" ")[0]?.toLowerCase() ?? "";

  // The line empties at once, so that the next can be typed while this one travels. A refusal shows in the outbox.
  const enter = async (event: Event): Promise<void> => {
    event.preventDefault();
    const meant = await readingOf(typed, sheets, context);
    if (meant.is === "command") context.outbox.send(meant.command);
    else if (meant.is === "undo" && undo.first) context.outbox.send(undo.first.command);
    else return;
    setTyped("");
  };

  return (
    <form class="line" onSubmit={(event) => void enter(event)}>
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
        {reading.is === "command" && <Foreseen command={reading.command} />}
        {reading.is === "refused" && t(reading.detail)}
        {reading.is === "undo" && `${t(table.undo)}: ${undo.isSettled ? undo.words : "…"}`}
        {reading.is === "unclear" && t(line.forms(example))}
      </p>
    </form>
  );
};
