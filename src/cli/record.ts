import { existsSync } from 'node:fs';
import { fromEvent, map, merge, takeUntil, tap } from 'rxjs';
import { FileError } from '../../drivers/errors.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { emulate } from '../../operators/screen/emulate.js';
import { spawnPty } from '../pty.js';
import { record } from '../recordings/record.js';
import { LiveScreen } from '../screen/live-screen.js';
import { forwardInput, isInteractive } from './keyboard.js';

export async function recordProgram(
  file: string,
  program: readonly string[],
  flags: { readonly size?: Size; readonly force?: boolean },
): Promise<number> {
  if (!flags.force && existsSync(file))
    throw new FileError(`${JSON.stringify(file)} exists. Name another file, or add --force.`);
  const { stdin, stdout } = process;
  const ownSize = (): Size => checkedSize({ cols: stdout.columns || undefined, rows: stdout.rows || undefined });
  const size = flags.size ?? ownSize();
  const [name = process.env.SHELL ?? 'sh', ...args] = program;
  // Without a real terminal to answer the program's queries, ours does.
  const screen = isInteractive() ? undefined : new LiveScreen(emulate({ ...size, scrollback: 0 }), () => pty);
  const pty = spawnPty(name, args, size);
  const stopForwarding = forwardInput((bytes) => pty.write(bytes));
  stdin.on('end', () => pty.write('\x04'));

  const resizes$ = fromEvent(stdout, 'resize').pipe(
    map(() => ({ type: 'resize', ...(flags.size ?? ownSize()) }) as const),
    tap(({ cols, rows }) => pty.resize(cols, rows)),
    takeUntil(pty.exited),
  );
  try {
    await merge(pty.data$.pipe(tap((bytes) => stdout.write(bytes))), resizes$)
      .pipe(record(file, size))
      .forEach((input) => {
        screen?.push(input);
      });
    return (await pty.exited).exitCode;
  } finally {
    stopForwarding();
    screen?.close();
    await pty.close();
  }
}
