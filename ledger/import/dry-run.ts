import * as E from "fp-ts/lib/Either.js";
import type { ChronicleInMemory } from "../../domain/actions/in-memory.ts";
import type { ActionPlan } from "../../domain/actions/plan.ts";
import { sheetOf } from "../../domain/character/sheet.ts";
import { Command } from "../../domain/commands.ts";
import { decode } from "../../domain/refusal.ts";
import { breathe } from "../../store/timers.ts";
import { type Refusable, worded } from "../failure.ts";
import { inMemory } from "./baseline.ts";
import type { Findings } from "./findings.ts";
import type { ImportPlan, ImportStep } from "./plan.ts";

/** Rows between two pauses, and between two reports of progress. */
export const STRIDE = 1000;

/** A file's figures may be outside what a command takes, so it is decoded as any other is. */
export const tryOn = (memory: ChronicleInMemory, command: ImportStep["command"]): Refusable<ActionPlan> =>
  worded(E.flatMap(decode(Command, command), () => memory.play(command)));

/** Tries every step on the rules, and tells what they come to. Later rows are judged without the bad ones. */
export const tryPlan = async ({ baseline, steps }: ImportPlan, findings: Findings) => {
  const memory = inMemory(baseline);
  const unregistered = new Set<string>();
  const created: string[] = [];
  const sessionsStarted: number[] = [];
  const sessionsEnded: number[] = [];
  let tried = 0;
  for (const { line, command } of steps()) {
    if (++tried % STRIDE === 0) await breathe();
    if ("character" in command && unregistered.has(command.character)) continue;
    const plan = tryOn(memory, command);
    if (E.isLeft(plan)) {
      findings.problem(line, plan.left.detail);
      if (command.type === "RegisterCharacter") unregistered.add(command.character);
      continue;
    }
    if (command.type === "RegisterCharacter") created.push(command.character);
    for (const event of plan.right.events) {
      if (event.type === "SessionStarted") sessionsStarted.push(event.number);
      if (event.type === "SessionEnded") sessionsEnded.push(event.number);
    }
  }
  if (!findings.ok) return { created: [], sessionsStarted: [], sessionsEnded: [], sheets: [] };
  const sheets = [...baseline.characters.keys(), ...created].map((character) =>
    sheetOf({ chronicle: baseline.id, character }, memory.stateOf(character)),
  );
  return { created, sessionsStarted, sessionsEnded, sheets };
};
