import { type MonoTypeOperatorFunction, type Observable, of } from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import { onFile } from '../../drivers/errors.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { isRequest } from '../../operators/bytes.js';
import { paletteOf, type ThemeChoice } from '../../operators/model/theme.js';
import { checkOptions } from '../../operators/options.js';
import { stage } from '../../operators/stage.js';
import type { TerminalInput } from '../../operators/terminal-input.js';
import { dotted } from '../../operators/text/secret-pieces.js';
import { GrowingFile } from './growing-file.js';
import { withoutEscapes } from './scrub-recording.js';
import { CLOSED_MARKER } from './timed-input.js';

/**
 * Writes the bytes and resizes that pass through it to an asciicast v2 file. The format holds text, so invalid UTF-8
 * becomes U+FFFD, as it does on the screen.
 *
 * @example
 * fromPty('make', [], size).pipe(record('make.cast', size), screen(size));
 */
export function record<Input extends TerminalInput>(
  path: string,
  options: Partial<Size> & { readonly theme?: ThemeChoice } = {},
): MonoTypeOperatorFunction<Input> {
  return recordTerminal(path, checkOptions('record', options, ['cols', 'rows', 'theme']), { started$: of(undefined) });
}

interface Recorded {
  /** The old file is replaced when this emits. */
  readonly started$: Observable<void>;
  readonly isClosing?: () => boolean;
  readonly findSecrets?: (text: string) => Set<number>;
}

/** Like `record`, but writes a marker before any output that comes once the terminal is being closed. */
export function recordTerminal<Input extends TerminalInput>(
  path: string,
  options: Partial<Size> & { readonly theme?: ThemeChoice },
  { started$, isClosing, findSecrets }: Recorded,
): MonoTypeOperatorFunction<Input> {
  const { cols, rows } = checkedSize(options);
  const { foreground, background, indexed } = paletteOf(options.theme);
  const writing = <T>(work: () => T): T => onFile('write the recording', 'Name a file in a writable folder.', work);
  return stage((emit, lifetime) => {
    const file = writing(() => new GrowingFile(path));
    lifetime.add(() => file.close());
    lifetime.add(started$.subscribe(() => attempt(() => file.start())));
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    const startedAt = performance.now();
    const writeLine = (value: unknown): void => writing(() => file.write(`${JSON.stringify(value)}\n`));
    const writeEvent = (code: string, text: string): void => {
      const data = code === 'o' && findSecrets ? dotted(text, findSecrets(withoutEscapes(text))) : text;
      if (data !== '') writeLine([Math.round((performance.now() - startedAt) * 1000) / 1e6, code, data]);
    };
    writeLine({
      version: 2,
      width: cols,
      height: rows,
      timestamp: Math.floor(Date.now() / 1000),
      env: { TERM: 'xterm-256color' },
      theme: { fg: foreground, bg: background, palette: indexed.slice(0, 16).join(':') },
    });
    let hasMarker = false;
    return {
      push(input) {
        const event: TerminalInput = input;
        if (!hasMarker && isClosing?.()) {
          writeEvent('m', CLOSED_MARKER);
          hasMarker = true;
        }
        if (!isRequest(event)) writeEvent('o', decoder.decode(event, { stream: true }));
        else if (event.type === 'resize') writeEvent('r', `${event.cols}x${event.rows}`);
        else if (event.type === 'reset') writeEvent('o', '\x1bc');
        emit(input);
      },
      end: () => writeEvent('o', decoder.decode()),
    };
  });
}
