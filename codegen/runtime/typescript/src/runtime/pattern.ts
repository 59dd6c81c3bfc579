// Matches a schema's patterns against text that may be hostile.
//
// The native engine backtracks, takes exponential time on a pattern as ordinary as `^([a-z]+-?)+$`,
// and cannot be stopped. It gets only the patterns on which it is sure to be quick. The others are
// followed here, where no choice is made twice at one position.

import type { Matcher } from "./context.js";
import { type Cursor, Parser, type Search, type Step, TooCostly } from "./pattern-steps.js";

/** The most paths for each character that the native engine may have to try. */
const NATIVE_WAYS = 32;
/** The steps that any match may take, and the most that it may add for each character. */
const FREE_STEPS = 10_000;
const STEPS_PER_CHARACTER = 8_000;
/** Bounds a search's memory, at a few hundred megabytes. */
const MAX_VISITED = 4_000_000;

/** A matcher for a valid ECMA-262 pattern, read as with the `u` flag. */
export function matcher(source: string): Matcher {
  const parser = new Parser(source);
  const { first, whole } = parser.parse();
  if (whole.ways <= NATIVE_WAYS && whole.loops <= (parser.isAnchored ? 1 : 0)) {
    const regexp = new RegExp(source, "u");
    return (text) => regexp.test(text);
  }
  const perCharacter = Math.min(4 * (whole.size + 4), STEPS_PER_CHARACTER);
  return (text) => {
    const search = new BoundedSearch(text, parser.needsGroups, FREE_STEPS + perCharacter * (text.length + 1));
    try {
      return search.follow(first, { at: 0, saved: [] }) !== undefined;
    } catch (error) {
      if (error instanceof TooCostly) return undefined;
      throw error;
    }
  };
}

class BoundedSearch implements Search {
  readonly text: string;
  private readonly needsGroups: boolean;
  private stepsLeft: number;

  constructor(text: string, needsGroups: boolean, steps: number) {
    this.text = text;
    this.needsGroups = needsGroups;
    this.stepsLeft = steps;
  }

  follow(first: Step, from: Cursor): Cursor | undefined {
    const visited = new Map<number | string, number>();
    const pending = [{ step: first, at: from.at, saved: from.saved }];
    // What a group matched depends on the order of the ways. Otherwise, oldest first keeps the list short.
    for (let cursor = pending.pop(); cursor; cursor = this.needsGroups ? pending.pop() : pending.shift()) {
      let step = cursor.step;
      while (this.spend() && step !== undefined && "take" in step && step.take(cursor, this)) step = step.next;
      if (step === undefined) return cursor;
      if ("take" in step || !this.visit(visited, step.id, cursor)) continue;
      for (const way of this.needsGroups ? [...step.ways()].reverse() : step.ways()) {
        pending.push({ step: way, at: cursor.at, saved: cursor.saved });
      }
    }
    return undefined;
  }

  private spend(): true {
    if (this.stepsLeft-- <= 0) throw new TooCostly();
    return true;
  }

  /** Notes that a fork was reached with this cursor, and says whether that is new. An entry holds 32 positions. */
  private visit(visited: Map<number | string, number>, fork: number, { at, saved }: Cursor): boolean {
    const block = fork * ((this.text.length >> 5) + 1) + (at >> 5);
    const key = this.needsGroups ? `${block} ${saved.join()}` : block;
    const earlier = visited.get(key) ?? 0;
    if (visited.size >= MAX_VISITED) throw new TooCostly();
    visited.set(key, earlier | (1 << (at & 31)));
    return (earlier & (1 << (at & 31))) === 0;
  }
}
