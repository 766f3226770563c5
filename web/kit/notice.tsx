import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { shell } from "../../wording/web/shell.ts";
import type { Problem } from "../client/request.ts";
import { t } from "../state/language.ts";
import type { Queried } from "../state/query.ts";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";

const ICONS = { good: "check", bad: "warning", mind: "warning", wait: "clock" } as const;

interface NoticeProps {
  readonly tone: keyof typeof ICONS;
  readonly onDismiss?: () => void;
  readonly children: ComponentChildren;
}

export const Notice = ({ tone, onDismiss, children }: NoticeProps) => {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (tone === "bad" || notice.current?.closest("dialog")) notice.current?.scrollIntoView({ block: "nearest" });
  }, [tone]);
  return (
    <div ref={notice} class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={ICONS[tone]} />
      <div class="notice-text">{children}</div>
      {onDismiss && <Button look="quiet" icon="close" label={t(shell.dismiss)} onClick={onDismiss} />}
    </div>
  );
};

export const ProblemNotice = ({ problem }: { problem: Problem | undefined }) =>
  problem ? <Notice tone="bad">{problem.message}</Notice> : null;

export const Loading = () => (
  <p class="loading" role="status">
    {t(shell.loading)}
  </p>
);

/** A query's answer, or why there is none yet. */
export const Loaded = <T,>({ query, children }: { query: Queried<T>; children: (data: T) => ComponentChildren }) => {
  if (query.data !== undefined) return <>{children(query.data)}</>;
  if (!query.problem) return <Loading />;
  return (
    <Notice tone="bad">
      <p>{query.problem.message}</p>
      <Button onClick={query.again}>{t(shell.tryAgain)}</Button>
    </Notice>
  );
};
