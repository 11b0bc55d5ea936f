import { accessSync, constants, existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fromEvent, identity, map, merge, takeUntil, tap } from 'rxjs';
import { FileError, onFile } from '../../drivers/errors.js';
import type { PtyProcess } from '../../drivers/pty/pty-process.js';
import { checkedSize, type Size } from '../../drivers/size.js';
import { emulate } from '../../operators/screen/emulate.js';
import { spawnPty } from '../pty.js';
import { record } from '../recordings/record.js';
import { LiveScreen } from '../screen/live-screen.js';
import { LEFT_OUT } from '../tapes/read-keys.js';
import { PLACEHOLDER, tapeOf } from '../tapes/record-tape.js';
import { StepRecorder } from '../tapes/step-recorder.js';
import { forwardInput, isInteractive } from './keyboard.js';

export async function recordProgram(
  file: string,
  program: readonly string[],
  flags: { readonly size?: Size; readonly force?: boolean },
): Promise<number> {
  if (!flags.force && existsSync(file))
    throw new FileError(`${JSON.stringify(file)} exists. Name another file, or add --force.`);
  const isTape = /\.tape$/i.test(file);
  if (isTape) onTape(file, () => checkWritable(file));
  const { stdin, stdout } = process;
  const ownSize = (): Size => checkedSize({ cols: stdout.columns || undefined, rows: stdout.rows || undefined });
  const size = flags.size ?? ownSize();
  const [name = process.env.SHELL ?? 'sh', ...args] = program;
  // Without a real terminal to answer the program's queries, ours does.
  const answered = (): PtyProcess | undefined => (isInteractive() ? undefined : pty);
  const screen = isInteractive() && !isTape ? undefined : new LiveScreen(emulate({ ...size, scrollback: 0 }), answered);
  const pty = spawnPty(name, args, size) as PtyProcess;
  const recorder = isTape && screen ? new StepRecorder(screen, pty) : undefined;
  const send = (bytes: Uint8Array): void => {
    recorder?.noteInput(bytes);
    pty.write(bytes);
  };
  const stopForwarding = forwardInput(send);
  stdin.on('end', () => send(Buffer.from('\x04')));

  const resizes$ = fromEvent(stdout, 'resize').pipe(
    map(() => ({ type: 'resize', ...(flags.size ?? ownSize()) }) as const),
    tap(({ cols, rows }) => {
      recorder?.note({ line: `Resize ${cols} ${rows}` });
      pty.resize(cols, rows);
    }),
    takeUntil(pty.exited),
  );
  try {
    await merge(pty.data$.pipe(tap((bytes) => stdout.write(bytes))), resizes$)
      .pipe(isTape ? identity : record(file, size))
      .forEach((input) => {
        screen?.push(input);
      });
    const { exitCode } = await pty.exited;
    if (recorder) writeTape(file, tapeOf([name, ...args], size, recorder.end(exitCode)));
    return exitCode;
  } finally {
    stopForwarding();
    screen?.close();
    await pty.close();
  }
}

function checkWritable(file: string): void {
  const old = statSync(file, { throwIfNoEntry: false });
  if (old?.isDirectory()) throw new Error('it is a folder');
  accessSync(old ? file : dirname(file), constants.W_OK);
}

function writeTape(file: string, tape: string): void {
  onTape(file, () => writeFileSync(file, tape));
  console.error(`ptyrx: Wrote ${file}.`);
  if (tape.includes(PLACEHOLDER))
    console.error(`ptyrx: Secrets are left out. Put a value for tests in place of each "${PLACEHOLDER} ...]".`);
  if (tape.includes(LEFT_OUT)) console.error('ptyrx: The mouse is not recorded. Add a Click where a comment says so.');
}

function onTape(file: string, act: () => void): void {
  onFile(`write the tape ${JSON.stringify(file)}`, 'Name a file in a writable folder.', act);
}
