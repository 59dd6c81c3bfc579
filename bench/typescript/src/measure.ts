const WARM_UP_MILLISECONDS = 2000;
const MEASURING_MILLISECONDS = 8000;
/** A turn repeats a quick task until it is about this long, so that the clock's own cost does not count. */
const TURN_MILLISECONDS = 0.3;

/** The milliseconds that one call took, on average. */
function time(task: () => unknown, calls: number): number {
  const start = performance.now();
  for (let call = 0; call < calls; call++) task();
  return (performance.now() - start) / calls;
}

/** How many calls make a turn, once the engine has had time to optimize the task. */
function warmUp(task: () => unknown): number {
  let least = Infinity;
  for (const end = performance.now() + WARM_UP_MILLISECONDS; performance.now() < end; ) {
    least = Math.min(least, time(task, 1));
  }
  return Math.ceil(TURN_MILLISECONDS / least);
}

/**
 * The least time, in seconds, that one call of each task took. The tasks take many short turns, so
 * that a busy machine slows them alike and each gets some undisturbed turns.
 */
export function minimums(tasks: ReadonlyMap<string, () => unknown>): Map<string, number> {
  const calls = Math.max(...[...tasks.values()].map(warmUp));
  const least = new Map<string, number>();
  for (const end = performance.now() + MEASURING_MILLISECONDS; performance.now() < end; ) {
    for (const [name, task] of tasks) least.set(name, Math.min(least.get(name) ?? Infinity, time(task, calls) / 1000));
  }
  return least;
}
