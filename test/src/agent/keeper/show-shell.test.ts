import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import test from 'ava';
import { Terminal } from 'ptyrx';
import { PTYRX, PTYRX_BIN } from '../../../helpers/built.js';
import { project } from '../../../helpers/keeper.js';
import { needing, pathOf } from '../../../helpers/programs.js';

async function launch(t, file, args, options) {
  const person = await Terminal.launch(file, args, { cols: 100, rows: 30, timeoutMs: 60_000, ...options });
  t.teardown(() => person.close());
  await person.waitForText('Ctrl+] detaches |');
  return person;
}
const attach = (t, { cwd, env }, ...args) =>
  launch(t, process.execPath, [PTYRX, 'shell', 'attach', ...args], { cwd, env });

/** A redraw at a new size shows that the keeper has had the keys before it. */
async function untilKeeperHasKeys(person) {
  const rows = person.screen.rows + 1;
  await person.resize(100, rows);
  await person.waitFor((screen) => screen.text().split('\n')[rows - 1].includes('detaches'));
}

test.serial('a prompt that only sounds like one for a password gets the line to attach too', async (t) => {
  const { ask } = project(t, { vias: ['env'] });
  const { reason, advice } = await ask(['run', 'far', 'read -p "Password: "', '--via', 'env']);
  t.is(reason, 'input');
  t.regex(advice, /If it asks for a password.* attach far --via/s);
  t.notRegex((await ask(['run', 'other', 'read -p "Name: "', '--open'])).advice, /attach/);
});

test.serial('a person follows the advice, and types a password that is in no reply', async (t) => {
  const { cwd, ask } = project(t);
  const command = 'read -sp "Password: " p; echo "${#p} characters"';
  const { advice, id } = await ask(['run', "it's", command, '--open', '--background', '--until', 'password']);
  t.notRegex(advice, /Answer with send/);
  symlinkSync(PTYRX_BIN, join(cwd, 'ptyrx'));
  const line = /there: (.*)/.exec(advice)[1];
  const person = await launch(t, 'sh', ['-c', line], { cwd: '/', env: { PATH: cwd + delimiter + process.env.PATH } });
  await person.waitForText(/^Password:/m);
  await person.type('sesame\n');
  await person.waitForText('6 characters');
  await person.write('\x1d');
  t.is((await person.waitForExit()).exitCode, 0);
  t.is((await ask(['read_output', `${id}`])).text, 'Password: 6 characters\n');
});

test.serial('half a password does not reach the next reader when its prompt gives up (slow)', async (t) => {
  const place = project(t);
  await place.ask(['run', 'main', 'mkfifo giving-up']);
  const prompt = 'stty -echo; cat </dev/tty & printf Password:; cat giving-up; kill $!; stty echo';
  await place.ask(['run', 'main', `sh -c '${prompt}'; read -p Name: name; echo "[$name]"`, '--until', 'password']);
  const person = await attach(t, place, 'main');
  await person.type('sesa');
  await untilKeeperHasKeys(person);
  await writeFile(join(place.cwd, 'giving-up'), '');
  await person.waitForText('Name:');
  t.regex((await place.ask(['send', 'main', 'Ada\n', '--until', 'completed'])).text, /\[Ada\]/);
});

test.serial('keys never run as a command, and reach the innermost that runs (slow)', async (t) => {
  const place = project(t);
  const { cwd, ask } = place;
  await ask(['run', 'main', 'true']);
  const person = await attach(t, place, 'main');
  const typeInVain = async (name) => {
    await person.type('touch ran\n\x03\x04');
    await untilKeeperHasKeys(person);
    t.like(await ask(['run', name, 'echo ok']), { text: 'ok\n', shellRestarted: false });
  };
  await typeInVain('main');
  await ask(['run', 'main', 'sh -i']);
  await ask(['enter', 'main', 'inner']);
  await typeInVain('inner');
  await ask(['run', 'inner', 'read word; echo "[$word]"']);
  await person.waitForText('running: read word');
  await person.type('mine\n');
  await person.waitForText('[mine]');
  t.false(existsSync(join(cwd, 'ran')));
  await ask(['close', 'main']);
  t.is((await person.waitForExit()).exitCode, 0);
  t.regex(person.screen.text(), /The shell "main" has been closed/);
});

test.serial('a watcher types nothing, and gets none of the sequences of a program (slow)', async (t) => {
  const place = project(t);
  await place.ask(['run', 'main', 'true']);
  const person = await attach(t, place, 'main', '--read-only');
  await place.ask([
    'run',
    'main',
    String.raw`printf '\e]52;c;aGk=\a\e]2;title\a\a\e[1mbold\e[m\n'; read a; echo "[$a]"`,
  ]);
  await person.waitForText(/^bold$/m);
  t.like(person.screen.find(/^bold$/m).style, { bold: true });
  t.deepEqual([person.clipboard, person.screen.title, person.bells], [undefined, undefined, 0]);
  await person.write('theirs\x1d');
  await person.waitForExit();
  t.regex((await place.ask(['send', 'main', 'mine\n'])).text, /\[mine\]/);
});

needing('vim')('a person joins vim, and their terminal is restored however it ends (slow)', async (t) => {
  const place = project(t);
  const keeper = Number((await place.ask(['run', 'main', 'echo $PPID'])).text);
  await place.ask(['run', 'main', `${pathOf('vim')} --clean -n -c 'set mouse=a'`]);
  const ends = [
    (person) => person.write('\x1d'),
    () => process.kill(Number(readFileSync(join(place.cwd, 'pid'), 'utf8')), 'SIGTERM'),
    () => process.kill(keeper, 'SIGKILL'),
  ];
  const script = `before=$(stty -g); sh -c 'echo $$ > pid; exec "$@"' - "$@"; [ "$before" = "$(stty -g)" ] && echo restored`;
  for (const [index, end] of ends.entries()) {
    const { cwd, env } = place;
    const person = await launch(t, 'sh', ['-c', script, '-', process.execPath, PTYRX, 'shell', 'attach', 'main'], {
      cwd,
      env,
    });
    await person.type(`o日本 ${index}`);
    await person.press('Escape');
    await person.waitForText(`日本 ${index}`);
    t.not(person.screen.modes.mouse, 'off');
    await end(person);
    await person.waitForText('restored');
    t.like(person.screen.modes, {
      alternateScreen: false,
      mouse: 'off',
      applicationCursorKeys: false,
      cursorVisible: true,
    });
  }
});

test.serial('half a password is held back behind a carrier too (slow)', async (t) => {
  const place = project(t, { vias: ['env'] });
  const ask = (...words) => place.ask([...words, '--via', 'env']);
  const prompt = 'stty -echo; cat </dev/tty & printf Password:; cat giving-up; kill $!; stty echo';
  await ask(
    'run',
    'far',
    `mkfifo giving-up; sh -c '${prompt}'; read -p Name: name; echo "[$name]"`,
    '--until',
    'password',
  );
  const person = await attach(t, place, 'far', '--via', 'env');
  await person.type('sesa');
  await untilKeeperHasKeys(person);
  await writeFile(join(place.cwd, 'giving-up'), '');
  await person.waitForText('Name:');
  t.regex((await ask('send', 'far', 'Ada\n', '--until', 'completed')).text, /\[Ada\]/);
});
