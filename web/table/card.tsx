import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Sheet } from "../../domain/character/sheet.ts";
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
import { table } from "../../wording/web/table.ts";
import { capitalised, t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { Box, signed } from "./vitals.tsx";

/** Beyond this a pool is drawn as a bar. */
const MOST_DROPS = 20;

export const cardId = ({ character }: Sheet): string => `card:${character}`;

export const kindText = ({ kind, generation }: Sheet): string =>
  capitalised(t(KIND[kind])) + (generation === null ? "" : `, ${t(table.generation(generation))}`);

const Track = ({ sheet }: { sheet: Sheet }) => {
  const { href } = useChronicle();
  const { boxes } = sheet.track;
  const last = boxes.findLastIndex(({ damage }) => damage !== null);
  return (
    <ol class="track" aria-label={t(table.track(sheet.name))}>
      {boxes.map(({ level, penalty, damage, entry }, index) => {
        const row = (
          <>
            <Box damage={damage} />
            <span class="level">{t(LEVEL[level])}</span> <span class="cost">{penalty ? signed(penalty) : ""}</span>
            <span class="unseen">: {t(damage ? DAMAGE[damage] : table.emptyBox)}</span>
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

const Pool = ({ blood: { current, max, perTurn, reserve } }: { blood: NonNullable<Sheet["blood"]> }) => (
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
    <dd class="limit">{t(table.perTurn(perTurn))}</dd>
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

export const Tags = ({ sheet }: { sheet: Sheet }) => (
  <>
    {useChronicle().me.characters.includes(sheet.character) && <span class="tag">{t(table.yours)}</span>}
    {sheet.npc && sheet.seen && <span class="tag">{t(sight.seen)}</span>}
    {sheet.unavailable !== undefined && <span class="tag dire">{t(unavailableText(sheet.unavailable))}</span>}
    {sheet.condition !== "active" && <span class="tag dire">{t(CONDITION[sheet.condition])}</span>}
    {sheet.statuses.map((status) => (
      <span key={status} class="tag status">
        {t(statusText(status))}
      </span>
    ))}
    {sheet.blood?.current === 0 && <span class="tag dire">{t(EMPTY_POOL)}</span>}
    {sheet.ignoringPain && <span class="tag">{t(IGNORING_PAIN)}</span>}
    {sheet.openCases.length > 0 && <span class="tag gold">{t(table.openCase)}</span>}
  </>
);

export const CardBody = ({ sheet }: { sheet: Sheet }) => (
  <div class="card-body">
    <Track sheet={sheet} />
    <dl>
      <Penalty sheet={sheet} />
      {sheet.blood && <Pool blood={sheet.blood} />}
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

export const Card = ({ sheet, marked, children }: { sheet: Sheet; marked?: boolean; children?: ComponentChildren }) => {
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
          <Tags sheet={sheet} />
        </p>
      </div>
      <CardBody sheet={sheet} />
      {children}
    </article>
  );
};
