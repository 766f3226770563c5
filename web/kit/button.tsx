import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  /** Without it the button submits its form. */
  readonly onClick?: () => void;
  readonly look?: "primary" | "gold" | "quiet" | "plain";
  readonly icon?: IconName;
  /** The name for a screen reader, where the face alone does not say enough. */
  readonly label?: string;
  /** Shown under the pointer. */
  readonly hint?: string;
  readonly describedBy?: string;
  /** It records something, so a double tap counts as one. */
  readonly once?: boolean;
  readonly disabled?: boolean;
  readonly children?: ComponentChildren;
}

/** A disabled button keeps the focus, so that someone on a keyboard does not lose their place. */
export const Button = ({
  onClick,
  look = "plain",
  icon,
  label,
  hint,
  describedBy,
  once,
  disabled,
  children,
}: ButtonProps) => (
  <button
    type={onClick ? "button" : "submit"}
    class={`button ${look}${children === undefined ? " square" : ""}`}
    aria-label={label}
    title={hint ?? (children === undefined ? label : undefined)}
    aria-describedby={describedBy}
    data-once={once}
    aria-disabled={disabled}
    onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
  >
    {icon && <Icon name={icon} />}
    {children}
  </button>
);
