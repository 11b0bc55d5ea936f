import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { userProject } from '../../helpers/runners.js';
import { isAlive } from '../../helpers/system.js';

const SUITE = `import { appendFileSync } from 'node:fs';
import { expect, test } from 'ptyrx/vitest';
test('steady', async ({ launch }) => {
  const script = 'echo "<$CI|$NO_COLOR|$GITHUB_ACTIONS|$FORCE_COLOR>"; read a';
  const terminal = await launch('sh', ['-c', script], { env: { FORCE_COLOR: '2' } });
  appendFileSync('pids', terminal.pid + ' ');
  await expect(terminal).toContainText('<|||2>');
});
test('waits/too long', async ({ launch }) => {
  const terminal = await launch('sh', ['-c', 'echo $((6 * 7)) files; read a']);
  appendFileSync('pids', terminal.pid + ' ');
  await expect(terminal).toContainText('files');
  await terminal.waitForText('never');
});`;

test('the launch fixture steadies the environment, fails in time, leaves a trace and closes (slow)', async (t) => {
  const project = userProject(t, SUITE);
  const { output } = await project.run('vitest', [], { CI: 'true', NO_COLOR: '1', GITHUB_ACTIONS: 'yes' });
  t.regex(output, /1 failed \| 1 passed/);
  t.regex(output, /waiting for the text "never".*│ 42 files.*app\.test\.js:13:/s);
  t.notRegex(output, /Test timed out/);

  const [, trace] = output.match(/^Trace: (.*)$/m);
  const traces = join(project.folder, 'ptyrx-traces');
  t.deepEqual(
    readdirSync(traces).map((name) => join(traces, name)),
    [trace],
  );
  const page = readFileSync(trace, 'utf8');
  t.regex(page, /app\.test\.js/);
  t.regex(page, /toContainText/);
  t.deepEqual(await Promise.all(project.read('pids').trim().split(' ').map(isAlive)), [false, false]);
});

test("a suite sets its launch options and its matchers' timeout once (slow)", async (t) => {
  const project = userProject(
    t,
    `import { expect, test } from 'ptyrx/vitest';
    test.override({ launchOptions: { cols: 33, env: { A: 'a' }, isolate: { files: { one: '1' } } } });
    test('merges', async ({ launch }) => {
      const options = { env: { B: 'b' }, isolate: { files: { two: '2' } } };
      const terminal = await launch('sh', ['-c', 'echo $A$B $(cat one two) $(stty size); read a'], options);
      await terminal.waitForText('ab 12 24 33');
      await expect(terminal).toContainText('never');
    });`,
  );
  writeFileSync(
    join(project.folder, 'vitest.config.mjs'),
    'export default { test: { provide: { matcherTimeoutMs: 77 } } };',
  );
  t.regex((await project.run('vitest')).output, /Timed out after 77 ms waiting for the screen to contain "never"/);
});

test("a password is in no trace of its test, nor in the runner's forms of a screen that has it (slow)", async (t) => {
  const project = userProject(
    t,
    String.raw`import { expect, test } from 'ptyrx/vitest';
    const password = "Zebra's\\correct-horse-Quux";
    test('logs in', async ({ launch }) => {
      const server = await launch('sh', ['-c', 'mkfifo log; echo up; cat log; read a']);
      await server.waitForText('up');
      const script = 'read -rsp "Password: " p; echo; echo "got $p" | tee log; read a';
      const client = await launch('bash', ['-c', script], { cols: 20 });
      await client.waitForText('Password');
      await client.type(password + '\r');
      await Promise.all([server.waitForText('got'), client.waitForText('got')]);
      await server.waitForText('never', { timeoutMs: 1 }).catch((error) => console.log(error.message));
      expect(client.screen.text()).toBe('Welcome');
    });`,
  );
  const { output } = await project.run('vitest');
  t.regex(output, /│ got •+$/m);
  const pages = [...output.matchAll(/^Trace: (.*)$/gm)].map(([, path]) => readFileSync(path, 'utf8'));
  t.is(pages.length, 2);
  for (const page of pages) {
    t.regex(page, /\+ got •/);
    t.notRegex(page, /Zebra|horse|Quux/);
  }
});

test('the fixture fails a test whose program got a signal that the test did not send (slow)', async (t) => {
  const cases = {
    crash: "await t.press('Enter'); await t.waitForExit()",
    outside: "process.kill(t.pid, 'SIGKILL'); await t.exited; t.kill('SIGKILL')",
    asserted: "await t.press('Enter'); await expect(t).toHaveExited(139)",
    killed: 't.kill(); await t.exited',
    interrupted: "await t.press('Ctrl+C'); await t.exited",
    running: '',
  };
  const tests = Object.entries(cases).map(
    ([name, steps]) => `test('${name}', async ({ launch }) => {
      const t = await launch('sh', ['-c', 'echo key $((6 * 7)); read a; kill -SEGV $$']);
      await t.waitForText('key');
      ${steps};
    });`,
  );
  const project = userProject(t, `import { expect, test } from 'ptyrx/vitest';\n${tests.join('\n')}`);
  const { output } = await project.run('vitest');
  t.regex(output, /2 failed \| 4 passed/);
  t.regex(output, /> crash\n.*killed by SIGSEGV, which the test did not send.*\n\n.*\n│ key 42/);
  t.regex(output, /> outside\n.*killed by SIGKILL/);
  t.is(output.match(/^Trace: /gm).length, 2);
});
