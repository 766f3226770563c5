import { actionAt } from "../../domain/actions/marks.ts";
import { type Command, type GroupMember, type StepCommand, EntryRef } from "../../domain/commands.ts";
import { nameAndEntry } from "../../domain/ids.ts";

/** Each recorded entry with what stands for it on another course: that character's next entry there, if there is one. */
export const paired = <A extends EntryRef, B extends EntryRef>(recorded: readonly A[], otherwise: readonly B[]) => {
  const waiting = new Map<string, B[]>();
  for (const made of otherwise) waiting.set(made.character, [...(waiting.get(made.character) ?? []), made]);
  const pairs = recorded.map((was) => ({ was, now: waiting.get(was.character)?.shift() }));
  return { pairs, extra: [...waiting.values()].flat() };
};

/** From the numbers that entries have in the record to those that they have on another course. */
export class Numbering {
  readonly #numbers = new Map<string, number>();
  readonly #latest = new Map<string, { recorded: number; shift: number }>();

  set({ character, entry }: EntryRef, number: number): void {
    this.#numbers.set(actionAt(character, entry), number);
  }

  /** Says where a character's stream ends on the two courses. */
  reach({ character, entry }: EntryRef, number: number): void {
    this.#latest.set(character, { recorded: entry, shift: number - entry });
  }

  /** An entry still to come, such as one of the same group, is taken to keep its distance from the end. */
  of({ character, entry }: EntryRef): number {
    const latest = this.#latest.get(character);
    return (
      this.#numbers.get(actionAt(character, entry)) ?? entry + (latest && entry > latest.recorded ? latest.shift : 0)
    );
  }

  /** With every entry and case that it names renumbered. What it expected to find was of the record, and is dropped. */
  renumber<A extends Command | GroupMember | StepCommand>(asked: A): A {
    const character = "character" in asked ? (asked.character ?? "") : "";
    const changed = Object.entries<unknown>(asked).flatMap(([field, value]): [string, unknown][] => {
      if (field === "expectedEntry" || field === "expectedAction") return [[field, undefined]];
      if (field !== "meta" && EntryRef.is(value)) return [[field, { ...value, entry: this.of(value) }]];
      const { name, entry } = nameAndEntry(field === "until" ? String(value) : "");
      if (entry) return [[field, actionAt(name, this.of({ character: name, entry: Number(entry) }))]];
      const isEntry = typeof value === "number" && ["entry", "case", "instead"].includes(field);
      return isEntry ? [[field, this.of({ character, entry: value })]] : [];
    });
    const members = "commands" in asked && { commands: asked.commands.map((member) => this.renumber(member)) };
    return { ...asked, ...Object.fromEntries(changed), ...members };
  }
}
