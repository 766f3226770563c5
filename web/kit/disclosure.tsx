import type { ComponentChildren } from "preact";
import { Icon } from "./icon.tsx";

interface DisclosureProps {
  readonly open: boolean;
  readonly onChange: (open: boolean) => void;
  readonly children: ComponentChildren;
}

/** Words that show or hide what follows them. */
export const Disclosure = ({ open, onChange, children }: DisclosureProps) => (
  <button type="button" class="disclosure" aria-expanded={open} onClick={() => onChange(!open)}>
    <span>{children}</span>
    <Icon name="next" />
  </button>
);
