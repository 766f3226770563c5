import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

export interface Bound<T> {
  readonly value: T;
  readonly onChange: (value: T) => void;
}

export type Bind<V> = <K extends keyof V>(key: K) => Bound<V[K]>;

/** A form's values, and a way to bind a control to one of them. */
export const useForm = <V extends object>(initial: V): [V, Bind<V>] => {
  const [values, setValues] = useState(initial);
  return [
    values,
    (key) => ({ value: values[key], onChange: (value) => setValues((all) => ({ ...all, [key]: value })) }),
  ];
};

/** An empty field is one that was not given. */
export const given = (typed: string): string | undefined => typed.trim() || undefined;
export const figure = (typed: string): number | undefined => (typed.trim() === "" ? undefined : Number(typed));

export const Form = ({ onSubmit, children }: { onSubmit?: () => void; children: ComponentChildren }) => (
  <form
    class="form"
    onSubmit={(event) => {
      event.preventDefault();
      onSubmit?.();
    }}
  >
    {children}
  </form>
);

export const Fields = ({ children }: { children: ComponentChildren }) => <div class="fields">{children}</div>;

export const Actions = ({ children }: { children: ComponentChildren }) => <div class="actions">{children}</div>;

export const Fold = (props: { title: string; open?: boolean; children: ComponentChildren }) => {
  const [open, setOpen] = useState(props.open);
  return (
    <details class="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.title}</summary>
      {open && <div class="form">{props.children}</div>}
    </details>
  );
};
