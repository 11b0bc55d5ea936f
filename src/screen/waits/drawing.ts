import { asBuffer } from '../../../operators/bytes.js';
import type { Screen } from '../../../operators/screen/screen.js';
import type { LiveScreen } from '../live-screen.js';

const KEPT_BYTES = 256 * 1024;

/** What a program has drawn before, which its screen no longer tells. */
export class Drawing {
  hasDrawn = false;
  /** It has been on the alternate screen at its last input, or since. */
  wasFullScreen = false;
  /** The end of its output, with a character for each byte. */
  lastOutput = '';

  constructor(screen: LiveScreen) {
    screen.events$.subscribe((event) => {
      if (event.type === 'frame') this.hasDrawn ||= !isBlank(event.screen);
      if (event.type === 'alternate-screen') this.wasFullScreen = true;
    });
  }

  noteInput(before: Screen): void {
    this.wasFullScreen = before.modes.alternateScreen;
  }

  noteOutput(bytes: Uint8Array): void {
    this.lastOutput += asBuffer(bytes).toString('latin1');
    if (this.lastOutput.length > 2 * KEPT_BYTES) this.lastOutput = this.lastOutput.slice(-KEPT_BYTES);
  }
}

export function isBlank(screen: Screen): boolean {
  return screen.strips().every(({ row }) => row.asSeen.text.trim() === '');
}
