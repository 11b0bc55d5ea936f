import { commands } from '../../operators/commands/commands.js';
import type { CommandSegment } from '../../operators/commands/segments.js';
import { fromFileOrInput } from '../recordings/from-recording.js';
import { showControls } from '../shell/echo.js';

export async function listCommands(
  file: string,
  flags: { readonly json?: boolean; readonly nonce?: string },
): Promise<number> {
  let count = 0;
  await fromFileOrInput(file === '-' ? undefined : file, { ignoresScriptSize: true })
    .pipe(commands({ nonce: flags.nonce }))
    .forEach((segment) => {
      count++;
      console.log(flags.json ? JSON.stringify(segment, (_, value) => value ?? null) : toRow(segment));
    });
  if (count === 0) process.stderr.write('ptyrx: no commands found. The shell must print OSC 633 or OSC 133 marks.\n');
  return 0;
}

function toRow({ exitCode, startCwd, commandLine }: CommandSegment): string {
  const fields = [String(exitCode ?? '-'), startCwd ?? '-', commandLine];
  return fields.map((field) => showControls(field).replaceAll('\n', '\\n').replaceAll('\t', '\\t')).join('\t');
}
