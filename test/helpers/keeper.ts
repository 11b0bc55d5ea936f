import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PTYRX } from './built.js';
import { execute } from './system.js';

/** A project with a keeper of its own, whose shells are closed at the end. `ask` gives the structured reply. */
export function project(t, { vias = [] } = {}) {
  // Short, since a socket's path must be.
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'k ')));
  const env = { XDG_RUNTIME_DIR: cwd, PTYRX_PROJECT: cwd, HOME: cwd, XDG_STATE_HOME: cwd, SHELL: 'bash' };
  const shell = (args, { env: more, ...options } = {}) =>
    execute(process.execPath, [PTYRX, 'shell', ...args], { cwd, env: { ...env, ...more }, ...options });
  const ask = async (args, options) => {
    const { stdout, stderr } = await shell([...args, '--json'], options);
    const reply = JSON.parse(stdout);
    if (reply.error) throw new Error(stderr);
    return reply;
  };
  t.teardown(async () => {
    for (const flags of [[], ...vias.map((via) => ['--via', via])]) {
      const { shells } = await ask(['list', ...flags]).catch(() => ({ shells: [] }));
      await Promise.all(shells.map(({ name }) => shell(['close', name, ...flags])));
    }
    rmSync(cwd, { recursive: true, force: true });
  });
  return { cwd, env, shell, ask, folder: join(cwd, `ptyrx-keeper-${process.getuid()}`) };
}
