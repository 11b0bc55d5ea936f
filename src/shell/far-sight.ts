import { map, merge, type Observable, Subject, type Subscription } from 'rxjs';
import type { ShellProgram } from '../../drivers/pty/program.js';
import { type Activity, BUSY } from '../../drivers/shell/probe.js';
import { freshSightings, type SightingInput } from '../../operators/shell/fresh-sightings.js';

/** A large input makes a start look like a longer trip than any network's. */
const MAX_ROUND_TRIP_MS = 1000;

/** What a far side's watcher has seen of one command. Make it when the command starts. */
export class FarSight {
  readonly watching: Subscription;
  private readonly looks = new Subject<SightingInput<Activity>>();
  private readonly deliveredAt: number;
  private answer: Activity | undefined;

  constructor(
    sightings$: Observable<Activity>,
    private readonly program: ShellProgram,
  ) {
    this.deliveredAt = program.lastInputAt;
    this.watching = merge(sightings$.pipe(map((seen) => ({ type: 'sighting', seen }) as const)), this.looks)
      .pipe(freshSightings(Math.min(performance.now() - this.deliveredAt, MAX_ROUND_TRIP_MS)))
      .subscribe((answer) => {
        this.answer = answer === 'stale' ? BUSY : answer === 'blind' ? undefined : answer;
      });
  }

  /** Gives nothing if the watcher has fallen silent. */
  look(): Activity | undefined {
    const { lastInputAt, queuedBytes } = this.program;
    const sinceMs = lastInputAt === this.deliveredAt ? Infinity : performance.now() - lastInputAt;
    this.looks.next({ type: 'look', inputAgeMs: queuedBytes > 0 ? 0 : sinceMs });
    return this.answer;
  }
}
