import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { Terminal } from '../../../../src/index.js';
import { PTYRX } from '../../../helpers/built.js';
import { project } from '../../../helpers/keeper.js';
import { openTools } from '../../../helpers/tools.js';

test('copy goes from one idle shell to another, if the host approves of both', async (t) => {
  const asked = [];
  const approve = ({ tool, shell, input }) => {
    if (tool === 'copy') asked.push(shell);
    return input.from !== 'private';
  };
  const { call, cwd } = openTools(t, { approve });
  await call('run', { shell: 'other', open: true, command: 'mkdir there; cd there; echo content > file' });
  const copied = await call('copy', { fromShell: 'other', from: 'file', to: '.' });
  t.like(copied, { bytes: 8, said: 'Copied 8 bytes.' });
  t.is(readFileSync(join(cwd, 'file'), 'utf8'), 'content\n');
  t.deepEqual(asked, ['main', 'other']);
  t.regex((await call('copy', { from: 'private', to: 'x' })).said, /not approved/);
  t.regex((await call('copy', { from: 'file', toShell: 'none', to: 'x' })).said, /no shell "none"/);
  await call('run', { command: 'cat' });
  t.regex((await call('copy', { from: 'file', to: 'x' })).said, /still running/);
});

test('ptyrx shell cp copies in either direction, and shows progress on a terminal (slow)', async (t) => {
  const { cwd, env, shell, ask } = project(t);
  const bytes = randomBytes(500_000);
  mkdirSync(join(cwd, 'there'));
  writeFileSync(join(cwd, 'a:b'), bytes);
  await ask(['run', 'main', 'cd there']);
  t.like(await shell(['cp', './a:b', 'main:']), { stdout: 'Copied 500000 bytes.\n', stderr: '' });
  const record = join(cwd, 'cp.cast');
  const terminal = await Terminal.launch(process.execPath, [PTYRX, 'shell', 'cp', 'main:a:b', 'back'], {
    cwd,
    env,
    record,
  });
  await terminal.waitForExit({ timeoutMs: 60_000 });
  await terminal.close();
  t.regex(readFileSync(record, 'utf8'), /0\.\d MB/);
  for (const path of ['there/a:b', 'back']) t.true(readFileSync(join(cwd, path)).equals(bytes));
  t.regex((await shell(['cp', 'back', 'again'])).stderr, /NAME:PATH/);
});
