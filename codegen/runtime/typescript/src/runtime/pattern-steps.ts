// Turns an ECMA-262 pattern into steps that `pattern.ts` can follow without trying anything twice.
//
// Only the structure is read here: groups, alternatives and repeats. What one character, class or
// anchor matches is left to the native engine.

/** A position in the text. `saved` has the positions that back references need. */
export interface Cursor {
  at: number;
  saved: readonly (number | undefined)[];
}

/** The search that a step is part of. */
export interface Search {
  readonly text: string;
  /** Where the steps end if they match from the cursor. */
  follow(first: Step, from: Cursor): Cursor | undefined;
}

/** Moves the cursor, or says that the text does not match here. */
type Take = (cursor: Cursor, search: Search) => boolean;

/** A choice between ways to go on, in order of preference. They are built when first needed. */
export interface Fork {
  readonly id: number;
  ways(): readonly Step[];
}

/** `undefined` is the end of the pattern. */
export type Step = { readonly take: Take; readonly next: Step } | Fork | undefined;

/** A piece of a pattern. */
export interface Part {
  /** Its steps, followed by `next`. Inside a lookbehind they run backward. */
  readonly before: (next: Step, isBackward: boolean) => Step;
  /** About how many steps it has once every count is written out. */
  readonly size: number;
  /** A backtracking engine tries at most `ways * length ** loops` paths through it. */
  readonly ways: number;
  readonly loops: number;
}

/** Thrown when a match would take more work than is allowed. */
export class TooCostly extends Error {}

const MAX_FORKS = 200_000;

const TOKEN = new RegExp(
  [
    String.raw`\((?:\?(?:<?[=!]|<[^>]+>|[a-z-]*:))?`,
    String.raw`\[(?:\\.|[^\]\\])*\]`,
    String.raw`\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w`,
    String.raw`\\(?:[pPu]\{[^}]*\}|k<[^>]+>|u\w{4}|x\w\w|c.|[1-9]\d*|.)`,
    String.raw`(?:[*+?]|\{\d+,?\d*\})\??`,
    ".",
  ].join("|"),
  "gsu",
);

/** Reads a pattern that is known to be valid. */
export class Parser {
  /** Whether it may have a back reference, and so needs to know what its groups matched. */
  readonly needsGroups: boolean;
  /** Whether every match starts at the start of the text. */
  isAnchored: boolean;
  private readonly tokens: string[];
  /** The first of the two slots in `Cursor.saved` of each group, under its number and its name. */
  private readonly groups: { number: number; name: string | undefined; slot: number }[] = [];
  private slots = 0;
  private forks = 0;

  constructor(source: string) {
    this.tokens = [...(source.match(TOKEN) ?? [])].reverse();
    this.needsGroups = this.tokens.some(isBackReference);
    this.isAnchored = source.startsWith("^");
  }

  /** The steps that find the pattern anywhere in a text, and the pattern's measures. */
  parse(): { first: Step; whole: Part } {
    const options = this.options("");
    this.isAnchored &&= options.length === 1;
    const whole = this.either(options);
    const skip = this.isAnchored ? [] : [this.repeat(native("[^]", ""), "*?", this.slots)];
    return { first: sequence([...skip, whole]).before(undefined, false), whole };
  }

  /** The alternatives up to the end of the group. */
  private options(flags: string): Part[] {
    const options: Part[] = [];
    let parts: Part[] = [];
    for (let token = this.tokens.pop(); token !== undefined && token !== ")"; token = this.tokens.pop()) {
      if (token === "|") {
        options.push(sequence(parts));
        parts = [];
        continue;
      }
      const firstSlot = this.slots;
      const part = this.atom(token, flags);
      const count = /^[*+?{]/.test(this.tokens[this.tokens.length - 1] ?? "") ? this.tokens.pop() : undefined;
      parts.push(count === undefined ? part : this.repeat(part, count, firstSlot));
    }
    return [...options, sequence(parts)];
  }

  private atom(token: string, flags: string): Part {
    if (isBackReference(token)) return this.backReference(token.replace(/^\\(?:k<)?|>$/g, ""), flags);
    if (!token.startsWith("(")) return native(token, flags);
    if (/[=!]$/.test(token)) return lookaround(this.either(this.options(flags)), token);
    if (token.endsWith(":")) {
      const [on = "", off = ""] = token.slice(2, -1).split("-");
      const inner = this.either(this.options([...new Set(flags + on)].filter((flag) => !off.includes(flag)).join("")));
      // Older engines cannot read a group that sets flags, so it is never left to them.
      return token === "(?:" ? inner : { ...inner, ways: Infinity };
    }
    if (!this.needsGroups) return this.either(this.options(flags));
    const slot = this.slots;
    this.slots += 2;
    this.groups.push({ number: this.groups.length + 1, name: token === "(" ? undefined : token.slice(3, -1), slot });
    return sequence([save(slot), this.either(this.options(flags)), save(slot + 1)]);
  }

  private either(options: readonly Part[]): Part {
    if (options.length === 1) return sequence(options);
    return {
      before: (next, isBackward) => this.fork(() => options.map((option) => option.before(next, isBackward))),
      size: options.reduce((sum, { size }) => sum + size, 1),
      ways: options.reduce((sum, { ways }) => sum + ways, 0),
      loops: options.reduce((most, { loops }) => Math.max(most, loops), 0),
    };
  }

  /** `firstSlot` is that of the first group inside the part. */
  private repeat(part: Part, count: string, firstSlot: number): Part {
    const [min, max] = boundsOf(count);
    const isLazy = count.length > 1 && count.endsWith("?");
    const [needed, spare] = this.needsGroups ? this.turns(part, firstSlot) : [part, part];
    const before: Part["before"] = (next, isBackward) => {
      const after = (turns: number): Step => {
        if (turns >= max) return next;
        const here: Step = this.fork(() => {
          if (turns < min) return [needed.before(after(turns + 1), isBackward)];
          const again = spare.before(max === Infinity ? here : after(turns + 1), isBackward);
          return isLazy ? [next, again] : [again, next];
        });
        return here;
      };
      return after(0);
    };
    const size = (part.size + 1) * (max === Infinity ? min + 1 : max);
    if (max <= 1) return { before, size, ways: part.ways + 1, loops: part.loops };
    return { before, size, ways: part.ways === 1 && part.loops === 0 ? 1 : Infinity, loops: min === max ? 0 : 1 };
  }

  /** A turn of a loop forgets what its groups matched before. One past the minimum may not be empty. */
  private turns(part: Part, firstSlot: number): [needed: Part, spare: Part] {
    const slot = this.slots++;
    const forget = single((cursor) => {
      cursor.saved = cursor.saved.map((at, index) => (index >= firstSlot && index < slot ? undefined : at));
      return true;
    });
    const hasMoved = single((cursor) => cursor.saved[slot] !== cursor.at);
    const needed: Part = { ...part, before: (next, isBackward) => forget.before(part.before(next, isBackward), false) };
    const before: Part["before"] = (next, isBackward) =>
      save(slot).before(needed.before(hasMoved.before(next, false), isBackward), false);
    return [needed, { ...part, before }];
  }

  private backReference(wanted: string, flags: string): Part {
    const fold = (text: string): string => (flags.includes("i") ? text.toLowerCase() : text);
    const before: Part["before"] = (next, isBackward) => ({
      next,
      take: (cursor, { text }) => {
        const named = this.groups.filter(({ number, name }) => name === wanted || String(number) === wanted);
        const spans = named.map(({ slot }) => [cursor.saved[slot], cursor.saved[slot + 1]]);
        // A group that has not matched counts as empty.
        const [start = 0, end = 0] = spans.find((span) => !span.includes(undefined)) ?? [];
        const from = isBackward ? cursor.at - (end - start) : cursor.at;
        cursor.at = isBackward ? from : from + (end - start);
        return from >= 0 && fold(text.slice(from, from + (end - start))) === fold(text.slice(start, end));
      },
    });
    return { before, size: 1, ways: Infinity, loops: 0 };
  }

  private fork(build: () => readonly Step[]): Fork {
    if (this.forks >= MAX_FORKS) throw new TooCostly();
    let ways: readonly Step[] | undefined;
    return { id: this.forks++, ways: () => (ways ??= build()) };
  }
}

function isBackReference(token: string): boolean {
  return /^\\[1-9k]/.test(token);
}

function boundsOf(count: string): [min: number, max: number] {
  const [, min, comma, max] = /(\d+)(,?)(\d*)/.exec(count) ?? [];
  if (min === undefined) return [count.startsWith("+") ? 1 : 0, count.startsWith("?") ? 1 : Infinity];
  return [Number(min), comma === "" ? Number(min) : max === "" ? Infinity : Number(max)];
}

function sequence(parts: readonly Part[]): Part {
  return {
    before: (next, isBackward) =>
      (isBackward ? parts : [...parts].reverse()).reduce((later: Step, part) => part.before(later, isBackward), next),
    size: parts.reduce((sum, { size }) => sum + size, 0),
    ways: parts.reduce((product, { ways }) => product * ways, 1),
    loops: parts.reduce((sum, { loops }) => sum + loops, 0),
  };
}

function single(take: Take): Part {
  return { before: (next) => ({ take, next }), size: 1, ways: 1, loops: 0 };
}

/** One character, class or anchor. */
function native(source: string, flags: string): Part {
  let regexp: RegExp | undefined;
  const forward: Take = (cursor, { text }) => {
    regexp ??= new RegExp(source, `${flags}uy`);
    regexp.lastIndex = cursor.at;
    const isMatch = regexp.test(text);
    cursor.at = regexp.lastIndex;
    return isMatch;
  };
  const backward: Take = (cursor, search) => {
    cursor.at -= (search.text.codePointAt(cursor.at - 2) ?? 0) > 0xffff ? 2 : 1;
    return cursor.at >= 0 && forward({ ...cursor }, search);
  };
  const isAnchor = /^(?:[$^]|\\[bB])$/.test(source);
  const before: Part["before"] = (next, isBackward) => ({ take: isBackward && !isAnchor ? backward : forward, next });
  return { ...single(forward), before };
}

/** Notes where a group starts or ends, or where a turn of a loop starts. */
function save(slot: number): Part {
  return single((cursor) => {
    cursor.saved = Object.assign([...cursor.saved], { [slot]: cursor.at });
    return true;
  });
}

function lookaround(inner: Part, opening: string): Part {
  const first = inner.before(undefined, opening.includes("<"));
  const look = single((cursor, search) => {
    const end = search.follow(first, cursor);
    if (opening.endsWith("!")) return end === undefined;
    cursor.saved = end?.saved ?? cursor.saved;
    return end !== undefined;
  });
  return { ...look, size: inner.size + 1, ways: Infinity };
}
