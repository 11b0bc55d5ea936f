import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { lastValueFrom } from 'rxjs';
import { attempt } from '../../drivers/attempt.js';
import { findProgram } from '../../drivers/process/find-program.js';
import type { PtyExit } from '../../drivers/pty/pty-process.js';
import type { Size } from '../../drivers/size.js';
import { libvterm, xtermjs } from '../../operators/engines/on-engine.js';
import type { ThemeChoice } from '../../operators/model/theme.js';
import { pickOptions } from '../../operators/options.js';
import type { Screen } from '../../operators/screen/screen.js';
import { screen } from '../../operators/screen/screen-operator.js';
import { UnknownKeyError } from '../errors.js';
import { PictureFile } from '../pictures/picture-file.js';
import { toPng } from '../pictures/raster/png.js';
import { PICTURE_OPTIONS, toSvg } from '../pictures/svg/svg.js';
import { fromFileOrInput, type ReadOptions } from '../recordings/from-recording.js';
import { stepsOf } from '../screen/waits/steps.js';
import { describeExit } from '../screen/waits/wait-for-screen.js';
import { Terminal } from '../terminal/terminal.js';
import { type PictureFlags, toPictureOptions } from './picture-flags.js';

interface ScreenFlags extends PictureFlags {
  readonly at?: number;
  readonly emulator?: keyof typeof EMULATORS;
  readonly json?: boolean;
  readonly svg?: string;
  readonly png?: string;
  readonly timing?: string;
  readonly size?: Size;
  readonly waitFor?: string;
  readonly keys?: readonly string[];
  readonly timeout: number;
}

/** `#!`, ELF, Mach-O and a universal binary, in hex. */
const PROGRAM_START = /^(2321|7f454c46|c[ef]faedfe|cafebab[ef])/;
const QUIET_MS = 200;
const EMULATORS = { libvterm, xtermjs };

export async function showScreen(target: string, args: readonly string[], flags: ScreenFlags): Promise<number> {
  const isFile = namesFile(target, args.length > 0);
  if (isFile && (flags.keys || flags.waitFor))
    throw new RangeError('--keys and --wait-for need a program, not a file.');
  if (!isFile && flags.at !== undefined)
    throw new RangeError(
      `--at needs a recording, and ${JSON.stringify(target)} is none. \`ptyrx record\` makes one of a program.`,
    );
  const svg = flags.svg === undefined ? undefined : new PictureFile(flags.svg, ['.svg']);
  const png = flags.png === undefined ? undefined : new PictureFile(flags.png, ['.png']);
  const picture = { ...toPictureOptions(flags) };
  const onTheme = (theme: ThemeChoice): void => {
    picture.theme ??= theme;
  };
  const { last, exit } = isFile
    ? { last: await readFile(target, flags, { onTheme, onWarning: picture.onWarning }), exit: undefined }
    : await runProgram(target, args, flags, picture.theme);
  console.log(flags.json ? JSON.stringify(last.toCapture()) : last.text().trimEnd());
  svg?.write(toSvg(last, pickOptions(picture, PICTURE_OPTIONS)));
  png?.write(await toPng(last, picture));
  if (exit?.exitCode) console.error(`ptyrx: The program ${describeExit(exit)}.`);
  // A code other than 0 may belong to the screen that was wanted, such as that of a usage error.
  return exit?.signal ? exit.exitCode : 0;
}

function namesFile(target: string, hasArguments: boolean): boolean {
  const program = findProgram(target);
  const isAfterDashes = process.argv[process.argv.indexOf('--') + 1] === target;
  const isLog = existsSync(target) && (!program || (!isAfterDashes && !isProgram(program)));
  if (!hasArguments) return isLog || target === '-' || /\.cast(\.gz)?$/.test(target);
  if (!isLog || !program) return false;
  throw new RangeError(
    `${JSON.stringify(target)} is no binary and has no #! line. To run it all the same, put -- before it.`,
  );
}

/** An execute bit says little: every file on a Windows drive has one. A file that may be run and not read is a binary. */
function isProgram(path: string): boolean {
  const fd = attempt(() => openSync(path, 'r'));
  if (fd === undefined) return true;
  const start = Buffer.alloc(4);
  attempt(() => readSync(fd, start));
  closeSync(fd);
  return PROGRAM_START.test(start.toString('hex'));
}

function readFile(path: string, { at, size, emulator, timing }: ScreenFlags, listeners: ReadOptions): Promise<Screen> {
  const input$ = fromFileOrInput(path === '-' ? undefined : path, {
    ...listeners,
    size,
    timing,
    untilSeconds: at,
    ignoresScriptSize: !!size,
  });
  return lastValueFrom(input$.pipe(screen({ ...size, emulator: emulator && EMULATORS[emulator] })));
}

async function runProgram(
  file: string,
  args: readonly string[],
  { size, timeout, keys, waitFor, emulator }: ScreenFlags,
  theme: ThemeChoice | undefined,
): Promise<{ last: Screen; exit: PtyExit | undefined }> {
  const terminal = await Terminal.launch(file, args, {
    ...size,
    ...(emulator ? { emulator: EMULATORS[emulator] } : { theme }),
    timeoutMs: timeout,
  });
  // A screen that never rests, such as a clock's, is taken as it is.
  const settle = (): Promise<unknown> => terminal.waitForIdle({ quietMs: QUIET_MS, timeoutMs: 2000 }).catch(() => {});
  try {
    if (keys) await settle();
    for (const key of keys ?? []) {
      await terminal.press(key).catch((error) => {
        // A misspelt chord is a mistake. Any other word is text.
        if (!(error instanceof UnknownKeyError) || /^(ctrl|alt|shift|super)\+/i.test(key)) throw error;
        return terminal.type(key);
      });
    }
    if (waitFor !== undefined) await terminal.waitForText(waitFor);
    await (keys || waitFor !== undefined ? settle() : terminal.waitForExit());
    return { last: terminal.screen, exit: stepsOf(terminal).exit };
  } finally {
    await terminal.close();
  }
}
