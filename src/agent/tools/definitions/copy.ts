import { basename } from 'node:path';
import { z } from 'zod';
import { readFile, writeFile } from '../../../shell/files.js';
import { fileHostOf } from '../../workspace/file-host.js';
import { defineTool } from '../tool.js';
import { shellName } from './arguments.js';

const shell = shellName.default('main');

export const copy = defineTool({
  name: 'copy',
  title: 'Copy a file',
  description: 'Copy a file from one idle shell to another, on any host.',
  input: { fromShell: shell, from: z.string(), toShell: shell, to: z.string() },
  output: { bytes: z.number() },
  async handle(workspace, { fromShell, from, toShell, to }, { opener, permit, signal }) {
    // A host may guard what leaves a shell as well as what reaches one.
    for (const name of new Set([toShell, fromShell])) await permit(() => workspace.whereaboutsOf(name, opener));
    const [source, target] = await Promise.all([fromShell, toShell].map((name) => fileHostOf(workspace, name, opener)));
    const data = await readFile(source, from, { signal });
    await writeFile(target, to, data, { signal, name: basename(from) });
    return { text: `Copied ${data.length} bytes.`, structured: { bytes: data.length } };
  },
});
