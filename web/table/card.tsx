import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { InScene } from "../../projections/queries/scene.ts";
import { sight } from "../../wording/sight.ts";
import {
  CONDITION,
  DAMAGE,
  EMPTY_POOL,
  IGNORING_PAIN,
  KIND,
  LEVEL,
  statusText,
  unavailableText,
  WILLPOWER,
} from "../../wording/terms.ts";
import { story, timedText } from "../../wording/story.ts";
import { table } from "../../wording/web/table.ts";
import { capitalised, t } from "../state/language.ts";
import { addressOf, useChronicle } from "../state/chronicle-context.ts";
import { Box, signed } from "./vitals.tsx";

/** Beyond this a pool is drawn as a bar. */
const MOST_DROPS = 20;

export const cardId = ({ character }: Sheet): string => `card:${character}`;

export const kindText = ({ kind, generation }: Sheet): string =>
  capitalised(t(KIND[kind])) + (generation === null ? "" : `, ${t(table.generation(generation))}`);

/** A card of the past has no `now`. */
export interface Shown {
  readonly sheet: Sheet;
  readonly now?: InScene;
}

const Track = ({ sheet, now }: Shown) => {
  const { href } = useChronicle();
  const { boxes } = sheet.track;
  const last = boxes.findLastIndex(({ damage }) => damage !== null);
  return (
    <ol class="track" aria-label={t(table.track(sheet.name))}>
      {boxes.map(({ level, penalty, damage, entry }, index) => {
        const age = now?.wounds.find((wound) => wound.entry === entry)?.age ?? 0;
        const row = (
          <>
            <Box damage={damage} />
            <span class="level">{t(LEVEL[level])}</span> <span class="cost">{penalty ? signed(penalty) : ""}</span>
            <span class="unseen">: {t(damage ? DAMAGE[damage] : table.emptyBox)}</span>
            {age > 0 && (
              <span class="age" title={t(story.ago(age))}>
                <span aria-hidden="true">{age}</span>
                <span class="unseen">, {t(story.ago(age))}</span>
              </span>
            )}
          </>
        );
        return (
          <li class={index === last ? "reached" : undefined}>
            {entry === null ? (
              <div>{row}</div>
            ) : (
              <a href={href("history", { character: sheet.character, entry })} title={t(table.fromEntry(entry))}>
                {row}
              </a>
            )}
          </li>
        );
      })}
    </ol>
  );
};

const Penalty = ({ sheet: { canAct, effectivePenalty, penalty } }: { sheet: Sheet }) => (
  <div class="penalty">
    <dt>{t(table.penalty)}</dt>
    {canAct && effectivePenalty !== null ? (
      <dd class={effectivePenalty < 0 ? "figure grave" : "figure"}>
        {signed(effectivePenalty)}
        {penalty !== null && penalty !== effectivePenalty && <s aria-hidden="true">{signed(penalty)}</s>}
      </dd>
    ) : (
      <dd class="stilled">{t(table.cannotAct)}</dd>
    )}
  </div>
);

const Pool = ({
  blood: { current, max, perTurn, reserve },
  now,
}: {
  blood: NonNullable<Sheet["blood"]>;
  now?: InScene;
}) => (
  <div class="pool">
    <dt>{t(table.blood)}</dt>
    <dd class="figure">
      {current}
      <small>/{max}</small>
    </dd>
    <dd class="drops" aria-hidden="true">
      {max > MOST_DROPS ? (
        <progress value={current} max={max} />
      ) : (
        Array.from({ length: max }, (_, index) => <span class={index < current ? "drop full" : "drop"} />)
      )}
    </dd>
    {typeof now?.spent === "number" ? (
      <dd class={now.spent > 0 ? "limit spent" : "limit"}>{t(story.spent(now.spent, perTurn))}</dd>
    ) : (
      <>
        <dd class="limit">{t(table.perTurn(perTurn))}</dd>
        {typeof now?.nightsSinceFed === "number" && <dd class="limit">{t(story.fed(now.nightsSinceFed))}</dd>}
      </>
    )}
    {reserve > 0 && <dd class="limit">{t(table.reserve(reserve))}</dd>}
  </div>
);

/** Glows for a moment when its sheet changes, so that the eye finds what happened. */
export const useGlow = (entry: number) => {
  const card = useRef<HTMLElement>(null);
  const seen = useRef(entry);
  useEffect(() => {
    if (seen.current !== entry && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      card.current?.animate({ boxShadow: ["0 0 0 2px #cdb892, 0 0 28px #cdb89255", "0 0 0 2px #0000"] }, 1100);
    }
    seen.current = entry;
  }, [entry]);
  return card;
};

export const looksOf = ({ condition, openCases }: Sheet, marked = false): string =>
  ["card", condition, openCases.length > 0 && "pending", marked && "marked"].filter(Boolean).join(" ");

/** One that is due comes off with a tap, for whoever may take it off. */
const Status = ({ sheet, now, status }: Shown & { status: string }) => {
  const { plays, runsTheGame, outbox } = useChronicle();
  const timed = now?.statuses.find((each) => each.status === status);
  const takeOff = (): void => void outbox.send({ type: "SetStatus", ...addressOf(sheet), status, on: false });
  return timed?.due && plays(sheet) && (runsTheGame || status !== "staked") ? (
    <button type="button" class="tag status due" data-once onClick={takeOff}>
      {t(table.takeOffDue(statusText(status)))}
    </button>
  ) : (
    <span class="tag status">{t(timed ? timedText(timed) : statusText(status))}</span>
  );
};

export const Tags = ({ sheet, now }: Shown) => (
  <>
    {useChronicle().me.characters.includes(sheet.character) && <span class="tag">{t(table.yours)}</span>}
    {sheet.npc && sheet.seen && <span class="tag">{t(sight.seen)}</span>}
    {sheet.unavailable !== undefined && <span class="tag dire">{t(unavailableText(sheet.unavailable))}</span>}
    {sheet.condition !== "active" && <span class="tag dire">{t(CONDITION[sheet.condition])}</span>}
    {sheet.statuses.map((status) => (
      <Status key={status} sheet={sheet} now={now} status={status} />
    ))}
    {sheet.blood?.current === 0 && <span class="tag dire">{t(EMPTY_POOL)}</span>}
    {sheet.ignoringPain && <span class="tag">{t(IGNORING_PAIN)}</span>}
    {sheet.openCases.length > 0 && <span class="tag gold">{t(table.openCase)}</span>}
  </>
);

export const CardBody = ({ sheet, now }: Shown) => (
  <div class="card-body">
    <Track sheet={sheet} now={now} />
    <dl>
      <Penalty sheet={sheet} />
      {sheet.blood && <Pool blood={sheet.blood} now={now} />}
      {sheet.willpower && (
        <div class="willpower">
          <dt>{t(WILLPOWER)}</dt>
          <dd class="figure">
            {sheet.willpower.current}
            <small>/{sheet.willpower.max}</small>
          </dd>
        </div>
      )}
    </dl>
  </div>
);

export const Card = ({ sheet, now, marked, children }: Shown & { marked?: boolean; children?: ComponentChildren }) => {
  const id = useId();
  return (
    <article
      id={cardId(sheet)}
      tabIndex={-1}
      ref={useGlow(sheet.entry)}
      class={looksOf(sheet, marked)}
      aria-labelledby={id}
    >
      <div class="card-head">
        <h3 id={id}>{useChronicle().nameOf(sheet.character)}</h3>
        <p>
          <span>{kindText(sheet)}</span>
          <Tags sheet={sheet} now={now} />
        </p>
      </div>
      <CardBody sheet={sheet} now={now} />
      {children}
    </article>
  );
};
