import { attempt } from '../../../drivers/attempt.js';
import { asBuffer, isRequest } from '../../../operators/bytes.js';
import type { Screen } from '../../../operators/screen/screen.js';
import type { TerminalInput } from '../../../operators/terminal-input.js';
import type { LiveScreen } from '../live-screen.js';

const LEAVES_FULL_SCREEN = /\x1b\[\?(?:1049|1047|47)l/g;

/** What a program has drawn before, which its screen no longer tells. */
export class Drawing {
  hasDrawn = false;
  /** It has been on the alternate screen at its last input, or since. */
  wasFullScreen = false;
  /** The alternate screen, just before the program left it. */
  lastFullScreen: Screen | undefined;

  constructor(private readonly screen: LiveScreen) {
    screen.events$.subscribe((event) => {
      if (event.type === 'frame') this.hasDrawn ||= !isBlank(event.screen);
      if (event.type === 'alternate-screen') this.wasFullScreen = true;
    });
  }

  noteInput(before: Screen): void {
    this.wasFullScreen = before.modes.alternateScreen;
  }

  /** Passes output on to the screen, with a look at each full screen before it goes. */
  push(input: TerminalInput): void {
    const text = isRequest(input) ? '' : asBuffer(input).toString('latin1');
    let start = 0;
    for (const { index } of text.matchAll(LEAVES_FULL_SCREEN)) {
      this.screen.push((input as Uint8Array).subarray(start, index));
      start = index;
      const last = attempt(() => this.screen.look({ partial: false }));
      if (last?.modes.alternateScreen) this.lastFullScreen = last;
    }
    this.screen.push(start > 0 ? (input as Uint8Array).subarray(start) : input);
  }
}

export function isBlank(screen: Screen): boolean {
  return screen.strips().every(({ row }) => row.asSeen.text.trim() === '');
}
