const WARM_UP_MILLISECONDS = 2000;
const MEASURING_MILLISECONDS = 8000;
/** A turn is this long, so that only its first calls find the processor's caches full of another task's code. */
const TURN_MILLISECONDS = 4;

/** The least time, in seconds, that one call took while the task was repeated for a while. */
function quickestCall(task: () => unknown, milliseconds: number): number {
  let least = Infinity;
  let start = performance.now();
  for (const end = start + milliseconds; start < end; ) {
    task();
    const now = performance.now();
    least = Math.min(least, now - start);
    start = now;
  }
  return least / 1000;
}

/**
 * The least time, in seconds, that one call of each task took. The tasks take many short turns, so
 * that a busy machine slows them alike and each gets some undisturbed turns.
 */
export function minimums(tasks: ReadonlyMap<string, () => unknown>): Map<string, number> {
  for (const task of tasks.values()) quickestCall(task, WARM_UP_MILLISECONDS);
  const least = new Map<string, number>();
  for (const end = performance.now() + MEASURING_MILLISECONDS; performance.now() < end; ) {
    for (const [name, task] of tasks) {
      least.set(name, Math.min(least.get(name) ?? Infinity, quickestCall(task, TURN_MILLISECONDS)));
    }
  }
  return least;
}
