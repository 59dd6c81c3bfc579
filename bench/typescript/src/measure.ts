const WARM_UP_MILLISECONDS = 700;
const ROUNDS = 1000;
const CALLS = 4;

/**
 * The least time, in seconds, that one call of each task took. The tasks take turns in many short
 * rounds, so that a busy machine slows them alike and each gets some undisturbed rounds.
 */
export function minimums(tasks: ReadonlyMap<string, () => unknown>): Map<string, number> {
  for (const task of tasks.values()) {
    const start = performance.now();
    for (let calls = 0; calls < 3000 || performance.now() - start < WARM_UP_MILLISECONDS; calls++) task();
  }
  const least = new Map<string, number>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, task] of tasks) {
      const start = performance.now();
      for (let call = 0; call < CALLS; call++) task();
      least.set(name, Math.min(least.get(name) ?? Infinity, (performance.now() - start) / CALLS / 1000));
    }
  }
  return least;
}
