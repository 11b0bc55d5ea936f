// These tests change this process's variables and descriptors, so they run one at a time.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import test from 'ava';
import { Shell, Terminal } from 'ptyrx';
import { closeNative } from '../../../drivers/ffi/libc.js';
import { openPty } from '../../../drivers/ffi/libc-pty.js';
import { utf8Locale } from '../../../drivers/pty/utf8-locale.js';
import { scratchFolder } from '../../helpers/system.js';

const hasGlibc = process.platform === 'linux' && existsSync('/usr/bin/localedef');
const withGlibc = hasGlibc ? test.serial : test.serial.skip;

function setHost(t, variables) {
  const before = { ...process.env };
  for (const name of Object.keys(before)) if (/^(LANG|LC_)/.test(name)) delete process.env[name];
  Object.assign(process.env, variables);
  t.teardown(() => {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, before);
  });
}

async function open(t, options = {}) {
  const shell = await Shell.open({ shell: 'bash', ...options });
  t.teardown(() => shell.close());
  return shell;
}

test.serial('inheritEnv gives the basic variables, those that it names, and env', async (t) => {
  setHost(t, { NAMED: 'named', OTHER: 'other', TZ: 'UTC' });
  const options = { inheritEnv: ['NAMED'], env: { GIVEN: 'given' } };
  const text = 'echo "$NAMED,$OTHER,$TZ,$GIVEN,$TERM"';
  const expected = 'named,,UTC,given,xterm-256color';
  for (const via of [undefined, ['env']]) {
    const shell = await open(t, { ...options, via });
    t.is((await shell.run(text)).text.trim(), expected);
  }
  const terminal = await Terminal.launch('sh', ['-c', text], options);
  await terminal.waitForExit();
  t.is(terminal.screen.text().trim(), expected);
  await t.throwsAsync(Shell.open({ inheritEnv: 'NAMED' as never }), { message: /inheritEnv must be/ });
});

withGlibc('a locale that is not installed gives way to C.UTF-8, here and far away', async (t) => {
  setHost(t, { LANG: 'xx_XX.UTF-8' });
  for (const via of [undefined, ['env']]) {
    const shell = await open(t, { via });
    t.is((await shell.run('word=é; echo $LANG $(printf %s $word | wc -m)')).text, 'C.UTF-8 1\n');
  }
});

withGlibc("a locale gives way to its UTF-8 twin, but not if it is the caller's own", (t) => {
  const LOCPATH = scratchFolder(t);
  execFileSync('cp', ['-R', '/usr/lib/locale/C.utf8', `${LOCPATH}/de_DE.UTF-8`]);
  setHost(t, { LOCPATH, LANG: 'de_DE@euro', LC_TIME: 'xx_XX.EUC-JP', LC_COLLATE: 'C' });
  t.deepEqual(utf8Locale(), { LANG: 'de_DE.UTF-8', LC_TIME: 'C.UTF-8' });
  t.deepEqual(utf8Locale({ LANG: 'C', LC_TIME: undefined }), {});
});

(process.platform === 'linux' ? test.serial : test.serial.skip)(
  'a shell inherits no pty that native code has opened',
  async (t) => {
    const { master, slave } = openPty(80, 24);
    t.teardown(() => [master, slave].map(closeNative));
    const shell = await open(t);
    t.notRegex((await shell.run('ls -l /proc/self/fd/')).text, /ptmx/);
  },
);

test.serial('an input box that detects a paste by time takes Enter for Enter', async (t) => {
  const box = `let last = 0;
    process.stdin.setRawMode(true).on('data', (key) => {
      if (String(key) === '\\r') console.log(performance.now() - last > 120 ? 'sent' : 'line break');
      if (String(key) === 'q') process.exit();
      last = performance.now();
    });
    console.log('\\x1b[?2004hready');`;
  const shell = await open(t, { env: { NODE: process.execPath, BOX: box } });
  const command = shell.start('"$NODE" -e "$BOX"');
  await command.wait({ pattern: 'ready', until: ['completed'] });
  command.type('hi\n');
  command.paste('hi');
  command.press('Enter', 'q');
  t.is((await command.result).text, 'ready\nsent\nsent\n');
});
