import type { Screen } from '../../../operators/screen/screen.js';
import { type KnownSecret, secretHider } from '../../../operators/text/known-secrets.js';
import { dotted, pieceFinder } from '../../../operators/text/secret-pieces.js';
import type { Lines } from '../../../operators/text/stored-lines.js';

const BLOCK_LINES = 4096;
/** A secret that is wrapped is still found if it starts or ends this many lines outside the text that is shown. */
const MARGIN_LINES = 64;

/**
 * The host's secrets, which no reply may have. Every reply is cleared of them at the end, but a part of one would pass
 * there. So a text is also cleared here before it is cut or searched.
 */
export class Secrets {
  private readonly known = new Map<string, KnownSecret>();
  private hider = secretHider([]);

  /** None is forgotten, since earlier output may have it. */
  learn(secrets: readonly KnownSecret[]): void {
    const { size } = this.known;
    for (const secret of secrets) if (!this.known.has(secret.value)) this.known.set(secret.value, secret);
    if (this.known.size > size) this.hider = secretHider([...this.known.values()]);
  }

  hide(text: string): string {
    return this.hider(text);
  }

  /** Gives one line for each row. */
  rowsOf(screen: Screen): string[] {
    const above = this.known.size > 0 ? screen.scrollback.slice(-MARGIN_LINES) : [];
    const text = this.hide([...above, screen.text()].join('\n'));
    // A field on a screen may wrap a secret within its frame, or show only a part of it.
    const find = pieceFinder([...this.known.keys()].map((value) => ({ value, isGuess: true })));
    return dotted(text, find(text)).split('\n').slice(above.length);
  }

  hideIn(lines: Lines): Lines {
    if (this.known.size === 0) return lines;
    let block = { number: -1, start: 0, lines: [''] };
    const at = (index: number): string => {
      const number = Math.floor(index / BLOCK_LINES);
      if (number !== block.number) {
        const start = Math.max(0, number * BLOCK_LINES - MARGIN_LINES);
        const length = Math.min(lines.length, (number + 1) * BLOCK_LINES + MARGIN_LINES) - start;
        block = { number, start, lines: this.hideAll(Array.from({ length }, (_, step) => lines.at(start + step))) };
      }
      return block.lines[index - block.start];
    };
    return { length: lines.length, at };
  }

  private hideAll(lines: readonly string[]): string[] {
    return this.hide(lines.join('\n')).split('\n');
  }
}
