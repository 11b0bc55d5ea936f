import { createHash, randomUUID } from 'node:crypto';
import { FileError } from '../../drivers/errors.js';
import { compactScript } from '../../drivers/shell/compact-script.js';
import { type CommandInput, InputSource } from '../../drivers/shell/input-source.js';
import { checkInput, checkText } from './check-setup.js';
import type { ScriptOptions, ScriptResult } from './run-script.js';

/** A file is held in memory on its way. */
export const MAX_FILE_BYTES = 128 * 1024 * 1024;
const TOO_LARGE = `it has more than ${MAX_FILE_BYTES} bytes, which is the limit`;

/** Somewhere that has files, such as a shell. */
export interface FileHost {
  runScript(script: string, options: ScriptOptions): Promise<ScriptResult>;
}

export type TransferOptions = Pick<ScriptOptions, 'signal' | 'onProgress'>;

export async function readFile(host: FileHost, path: string, options?: TransferOptions): Promise<Buffer> {
  checkText('path', path);
  const args = [path, String(MAX_FILE_BYTES)];
  const { exitCode, output, errors } = await host.runScript(scriptOf('read-file'), { ...options, args });
  if (exitCode === 0 && output.length <= MAX_FILE_BYTES) return output;
  const cause = exitCode === 0 ? TOO_LARGE : causeIn(errors);
  throw new FileError(`Cannot read ${JSON.stringify(path)} (${cause}). Name a readable file within the size limit.`);
}

/** With `name`, `path` may be a folder, in which the file gets that name. */
export async function writeFile(
  host: FileHost,
  path: string,
  data: CommandInput,
  { name = '', ...options }: TransferOptions & { readonly name?: string } = {},
): Promise<void> {
  checkText('path', path);
  checkInput('data', data);
  const refusal = (cause: string): FileError =>
    new FileError(`Cannot write ${JSON.stringify(path)} (${cause}). Nothing was changed there.`);
  const source = new InputSource(data);
  try {
    // Data that is at hand is queued in this very turn, so that it comes before a command that is asked for next.
    const isAtHand = typeof data === 'string' || data instanceof Uint8Array;
    if (isAtHand ? Buffer.byteLength(data) > MAX_FILE_BYTES : !(await source.readAhead(MAX_FILE_BYTES)))
      throw refusal(TOO_LARGE);
    const stdin = isAtHand ? Buffer.from(data) : Buffer.concat(source.waiting);
    const args = [path, createHash('sha256').update(stdin).digest('hex'), `.ptyrx-${randomUUID()}`, name];
    const { exitCode, errors } = await host.runScript(scriptOf('write-file'), { ...options, args, stdin });
    if (exitCode !== 0) throw refusal(causeIn(errors));
  } finally {
    source.close();
  }
}

function scriptOf(name: string): string {
  return compactScript('scripts/file-path.sh') + compactScript(`scripts/${name}.sh`);
}

/** Programs put their own name and the file's first, and the system's reason last. */
function causeIn(errors: string): string {
  return errors.trim().split(': ').at(-1) || 'its program was ended';
}
