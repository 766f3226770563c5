import type { ComponentChildren } from "preact";

interface PanelProps {
  readonly title: string;
  readonly hint?: string;
  /** Stands beside the title. */
  readonly action?: ComponentChildren;
  readonly children: ComponentChildren;
}

export const Panel = ({ title, hint, action, children }: PanelProps) => (
  <section class="panel" aria-label={title}>
    <div class="panel-head">
      <h2>{title}</h2>
      {action}
    </div>
    {hint && <p class="hint">{hint}</p>}
    {children}
  </section>
);
