/** In seconds of CPU time, so that the engine gets as far with optimizing on a busy machine as on a quiet one. */
const WARM_UP = 1;
const MEASURING_MILLISECONDS = 8000;
/** A turn is this long, so that only its start finds the processor's caches full of another task's code. */
const TURN_MILLISECONDS = 4;

/** Work in steps, such as one for each message. Each is timed apart, so an interruption spoils only one. */
export type Task = readonly (() => unknown)[];

/** Runs through the task for one turn, and lowers each step's least time in milliseconds. */
function takeTurn(task: Task, least: Float64Array): void {
  let start = performance.now();
  for (const end = start + TURN_MILLISECONDS; start < end; ) {
    task.forEach((step, index) => {
      step();
      const now = performance.now();
      least[index] = Math.min(least[index]!, now - start);
      start = now;
    });
  }
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * The sum, in seconds, of the least time that each step of each task took. The tasks take many short
 * turns, so that a busy machine slows them alike and each gets some undisturbed turns.
 */
export function minimums(tasks: ReadonlyMap<string, Task>): Map<string, number> {
  const runs = [...tasks].map(([name, task]) => ({ name, task, least: new Float64Array(task.length) }));
  for (const { task, least } of runs) {
    for (const end = cpuSeconds() + WARM_UP; cpuSeconds() < end; ) takeTurn(task, least);
    least.fill(Infinity);
  }
  for (const end = performance.now() + MEASURING_MILLISECONDS; performance.now() < end; ) {
    for (const { task, least } of runs) takeTurn(task, least);
  }
  return new Map(runs.map(({ name, least }) => [name, least.reduce((sum, time) => sum + time) / 1000]));
}
