import { basename } from 'node:path';
import { runLocally } from '../../../drivers/shell/local/local-script.js';
import { type FileHost, readFile, writeFile } from '../../shell/files.js';
import type { Reply } from '../tools/outgoing.js';
import type { Call } from '../tools/tool.js';
import { fileHostOf } from '../workspace/file-host.js';
import type { Workspace } from '../workspace/workspace.js';

/** A path in a named shell, or else in the client's folder. */
export interface FilePlace {
  readonly shell?: string;
  readonly path: string;
}

/** `ptyrx shell cp`. It reaches the client's own files, so unlike `copy` it is no tool. */
export async function copyFile(
  workspace: Workspace,
  [from, to]: readonly FilePlace[],
  cwd: string,
  { opener, signal, onProgress }: Call,
): Promise<Reply> {
  const hostOf = ({ shell }: FilePlace): FileHost | Promise<FileHost> =>
    shell === undefined ? localHost(cwd) : fileHostOf(workspace, shell, opener);
  const [source, target] = await Promise.all([from, to].map(hostOf));
  const data = await readFile(source, from.path, {
    signal,
    onProgress: (bytes) => onProgress?.(`${megabytes(bytes)} MB`),
  });
  const tell = (bytes: number): void => onProgress?.(`${megabytes(bytes)} of ${megabytes(data.length)} MB`);
  await writeFile(target, to.path, data, { signal, onProgress: tell, name: basename(from.path) });
  return { text: `Copied ${data.length} bytes.`, structured: { bytes: data.length } };
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

/** The same scripts serve here, so that a local file too is replaced only when it is whole. */
function localHost(cwd: string): FileHost {
  return { runScript: (script, { args = [], stdin, signal }) => runLocally(script, args, stdin, { cwd, signal }) };
}
