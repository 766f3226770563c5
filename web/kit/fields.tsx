import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Bound } from "./form.tsx";

interface Labelled {
  readonly label: string;
  readonly required?: boolean;
  readonly placeholder?: string;
}

const Field = ({ id, label, children }: { id: string; label: string; children: ComponentChildren }) => (
  <div class="field">
    <label for={id}>{label}</label>
    {children}
  </div>
);

interface TextProps extends Labelled, Bound<string> {
  readonly suggestions?: readonly string[];
  readonly autofocus?: boolean;
}

export const TextField = ({ label, onChange, suggestions, ...input }: TextProps) => {
  const id = useId();
  return (
    <Field id={id} label={label}>
      <input
        {...input}
        id={id}
        type="text"
        autocomplete="off"
        list={suggestions && `${id}-list`}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option value={suggestion} />
          ))}
        </datalist>
      )}
    </Field>
  );
};

export const NumberField = (props: Labelled & Bound<string> & { min?: number; max?: number }) => {
  const { label, onChange, min = 0, ...input } = props;
  const id = useId();
  return (
    <Field id={id} label={label}>
      <input
        {...input}
        id={id}
        type="number"
        min={min}
        // A phone's numeric keypad has no minus sign.
        inputMode={min < 0 ? undefined : "numeric"}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </Field>
  );
};

export const DateField = ({ label, value, onChange }: Labelled & Bound<string>) => {
  const id = useId();
  return (
    <Field id={id} label={label}>
      <input id={id} type="date" value={value} onChange={(event) => onChange(event.currentTarget.value)} />
    </Field>
  );
};

export type Options<T> = readonly (readonly [value: T, label: string])[];

export const SelectField = <T extends string>(props: Labelled & Bound<T> & { options: Options<T> }) => {
  const { label, value, onChange, options, required } = props;
  const id = useId();
  return (
    <Field id={id} label={label}>
      <select
        id={id}
        value={value}
        required={required}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.[0] ?? value)}
      >
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
};

/** A few options, all in sight. */
export const Choice = <T extends string>(props: Labelled & Bound<T> & { options: Options<T> }) => {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{props.label}</legend>
      <div>
        {props.options.map(([option, words]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === props.value} onChange={() => props.onChange(option)} />
            <span>{words}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
};

export const Check = ({ label, value, onChange }: Labelled & Bound<boolean>) => (
  <label class="check">
    <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    <span>{label}</span>
  </label>
);

export const Checks = (props: Labelled & Bound<readonly string[]> & { options: Options<string> }) => {
  const { label, value, onChange, options } = props;
  return (
    <fieldset class="checks">
      <legend>{label}</legend>
      {options.map(([option, words]) => (
        <Check
          key={option}
          label={words}
          value={value.includes(option)}
          onChange={(on) => onChange(on ? [...value, option] : value.filter((other) => other !== option))}
        />
      ))}
    </fieldset>
  );
};
