import { Subject } from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import type { PtyProcess } from '../../drivers/pty/pty-process.js';
import type { Screen } from '../../operators/screen/screen.js';
import { type Deed, type RecordedStep, recordedSteps, type Sight } from '../../operators/shell/recorded-steps.js';
import type { LiveScreen } from '../screen/live-screen.js';
import { textOf } from '../screen/secrets/secrets.js';
import { isAtSecretPrompt } from '../terminal/secrecy.js';
import { keyReader } from './read-keys.js';

/** Watches a person use a program. It must hear of each deed before the program does. */
export class StepRecorder {
  private readonly sights = new Subject<Sight>();
  private readonly steps: RecordedStep[] = [];
  private readonly readKeys = keyReader();

  constructor(
    private readonly screen: LiveScreen,
    private readonly pty: PtyProcess,
  ) {
    this.sights.pipe(recordedSteps()).subscribe((step) => this.steps.push(step));
    screen.frames$.subscribe((frame) => this.sights.next({ shown: textOf(frame) }));
  }

  noteInput(bytes: Uint8Array): void {
    const screen = this.look();
    const { y, visible } = screen.cursor;
    const prompt = visible ? /[>$#%:?❯]$/.exec(screen.text().split('\n')[y])?.[0] : undefined;
    const sight = { shown: textOf(screen), y, prompt };
    const isSecret = attempt(() => isAtSecretPrompt(this.pty, screen));
    for (const deed of this.readKeys(bytes, screen.modes)) this.sights.next({ ...sight, deed: { ...deed, isSecret } });
  }

  note(deed: Deed): void {
    this.sights.next({ shown: textOf(this.look()), deed });
  }

  end(exitCode: number): RecordedStep[] {
    this.note({ line: `Expect exit ${exitCode}` });
    this.sights.complete();
    return this.steps;
  }

  private look(): Screen {
    return this.screen.look({ partial: false });
  }
}
