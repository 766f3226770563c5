import { useEffect, useState } from "preact/hooks";
import { shell } from "../../wording/web/shell.ts";
import { t } from "../state/language.ts";
import { Button } from "./button.tsx";

/** Plain http has no `navigator.clipboard`, so there the words are selected in a passing field and copied. */
const copyBySelection = (words: string): boolean => {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), {
    value: words,
    readOnly: true,
    className: "unseen",
  });
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  const copy: unknown = Reflect.get(document, "execCommand");
  const copied = typeof copy === "function" && Reflect.apply(copy, document, ["copy"]) === true;
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
};

const copy = async (words: string): Promise<boolean> =>
  isSecureContext
    ? navigator.clipboard.writeText(words).then(
        () => true,
        () => copyBySelection(words),
      )
    : copyBySelection(words);

export const CopyButton = ({ words, children }: { words: string; children: string }) => {
  const [copied, setCopied] = useState<boolean | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(null), 2500);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button icon={copied ? "check" : "copy"} onClick={() => void copy(words).then(setCopied)}>
      <span aria-live="polite">{copied === null ? children : t(copied ? shell.copied : shell.notCopied)}</span>
    </Button>
  );
};
