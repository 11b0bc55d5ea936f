import { byId } from './dom.js';
import { lastMs, moments } from './timeline.js';

const LONGEST_PAUSE_MS = 1000;

/** Moves through the trace by the clock, so a machine that is slow to draw skips frames and keeps time. */
export class Player {
  private request: number | undefined;

  constructor(private readonly onMoment: (ms: number) => void) {}

  get isPlaying(): boolean {
    return this.request !== undefined;
  }

  play(fromMs: number): void {
    const startedAt = performance.now();
    const tick = (): void => {
      const ms = advance(fromMs, performance.now() - startedAt);
      this.onMoment(ms);
      if (ms >= lastMs) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    byId('play').textContent = 'Pause';
    tick();
  }

  pause(): void {
    if (this.request !== undefined) cancelAnimationFrame(this.request);
    this.request = undefined;
    byId('play').textContent = 'Play';
  }
}

/** The trace's time after playing for so long. A long pause goes by faster. */
function advance(fromMs: number, playedMs: number): number {
  let [ms, leftMs] = [fromMs, playedMs];
  for (const next of moments.filter((moment) => moment > fromMs)) {
    const takesMs = Math.min(next - ms, LONGEST_PAUSE_MS);
    if (leftMs < takesMs) return ms + ((next - ms) * leftMs) / takesMs;
    [ms, leftMs] = [next, leftMs - takesMs];
  }
  return lastMs;
}
