import type { ComponentChildren } from "preact";

// The recap's Markdown as elements. That has only headings, lists, bold and code, and every other mark in it is escaped.

const SPANS = /(\*\*(?:\\.|[^\\])*?\*\*|`[^`]*`|(?:\\.|[^\\*`])+)/;

const unescaped = (words: string): string => words.replace(/\\(.)/g, "$1");

const spansOf = (line: string): ComponentChildren =>
  line.split(SPANS).map((span) => {
    if (span.startsWith("**")) return <b>{unescaped(span.slice(2, -2))}</b>;
    return span.startsWith("`") ? <code>{span.slice(1, -1)}</code> : unescaped(span);
  });

const blockOf = (block: string): ComponentChildren => {
  if (block.startsWith("## ")) return <h4>{spansOf(block.slice(3))}</h4>;
  if (block.startsWith("# ")) return <h3>{spansOf(block.slice(2))}</h3>;
  if (!block.startsWith("- ")) return <p>{spansOf(block)}</p>;
  return (
    <ul>
      {block.split("\n").map((item) => (
        <li>{spansOf(item.slice(2))}</li>
      ))}
    </ul>
  );
};

export const Markdown = ({ children }: { children: string }) => (
  <div class="prose">{children.trim().split("\n\n").map(blockOf)}</div>
);
