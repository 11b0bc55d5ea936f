import type { Program } from './program.js';

/** Resolves with whether a program has ended by itself within that time. Its output is read meanwhile. */
export async function endsWithin(program: Pick<Program, 'data$' | 'exited'>, ms: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  const reading = program.data$.subscribe();
  const hasEnded = await Promise.race([program.exited.then(() => true), late]);
  clearTimeout(timer);
  reading.unsubscribe();
  return hasEnded;
}
