import { type ComponentChildren, Fragment } from "preact";
import { useId, useState } from "preact/hooks";

interface FilePickerProps {
  readonly label: string;
  readonly accept: string;
  readonly multiple?: boolean;
  /** Drawn anew for each choice, with the files in the order of their names. */
  readonly children: (files: readonly [File, ...File[]]) => ComponentChildren;
  /** Stands between the button and what was chosen. */
  readonly aside?: ComponentChildren;
}

export const FilePicker = ({ label, accept, multiple, aside, children }: FilePickerProps) => {
  const id = useId();
  const [picked, setPicked] = useState<{ files: readonly [File, ...File[]]; nth: number }>();
  const pick = (input: HTMLInputElement): void => {
    const [first, ...rest] = Array.from(input.files ?? []).sort((a, b) => a.name.localeCompare(b.name));
    if (first) setPicked({ files: [first, ...rest], nth: (picked?.nth ?? 0) + 1 });
    // So that the same file, mended and saved again, counts as a new choice.
    input.value = "";
  };
  return (
    <>
      <div class="picker">
        <input
          id={id}
          class="unseen"
          type="file"
          accept={accept}
          multiple={multiple}
          onChange={(event) => pick(event.currentTarget)}
        />
        <label for={id} class="button plain">
          {label}
        </label>
        <span>{picked?.files.map(({ name }) => name).join(", ")}</span>
      </div>
      {aside}
      {picked && <Fragment key={picked.nth}>{children(picked.files)}</Fragment>}
    </>
  );
};
