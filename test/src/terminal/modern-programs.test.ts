import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Terminal } from 'ptyrx';
import { needing, pathOf } from '../../helpers/programs.js';
import { openShell } from '../../helpers/shells.js';
import { repliesTo } from '../../helpers/streams.js';
import { ROOT, scratchFolder } from '../../helpers/system.js';

const INK = join(ROOT, 'test/fixtures/programs/ink-keys.js');
/** Attributes, status, modes, version, sizes and key settings; colours; capabilities and settings. */
const QUERY =
  /\x1b\[(?:[>=]?0?c|\??\d+n|\??\d+\$p|>0?q|1[4689]t|\?u|\?\d+m)|\x1b\][\d;]+\?(?:\x07|\x1b\\)|\x1bP[+$]q.*?\x1b\\/g;

/** Runs a program with a home of its own. `finish` waits for its exit, and gives the queries that it sent. */
async function launch(t, file, args) {
  const home = scratchFolder(t);
  // With this folder there, fish does not set about reading every manual page in the background.
  mkdirSync(join(home, 'fish/generated_completions'), { recursive: true });
  const record = join(home, 'run.cast');
  const folders = Object.fromEntries(['CONFIG', 'DATA', 'CACHE', 'STATE'].map((kind) => [`XDG_${kind}_HOME`, home]));
  const env = { ...folders, HOME: home, LANG: 'C.UTF-8', CI: undefined, COLORTERM: undefined, FORCE_COLOR: '1' };
  const terminal = await Terminal.launch(file, args, { env, record, cwd: home, timeoutMs: 60_000 });
  t.teardown(() => terminal.close());
  const finish = async () => {
    t.is((await terminal.waitForExit()).exitCode, 0);
    await terminal.close();
    const events = readFileSync(record, 'utf8').trim().split('\n').slice(1).map(JSON.parse);
    const output = events.map(([, kind, text]) => (kind === 'o' ? text : '')).join('');
    const queries = [...new Set(output.match(QUERY))];
    t.deepEqual(
      queries.filter((query) => repliesTo(query).length === 0),
      [],
    );
    return queries;
  };
  return { terminal, finish };
}

needing('nvim')('Neovim has its queries answered, and tells Shift+Enter from Enter', async (t) => {
  const maps = 'inoremap <S-CR> [shift-enter]| inoremap <C-Tab> [ctrl-tab]| inoremap <D-s> [super-s]';
  const { terminal, finish } = await launch(t, pathOf('nvim'), ['--clean', '-n', '-c', maps]);
  await terminal.waitFor((screen) => screen.modes.keyboardFlags > 0 && screen.find('[No Name]') !== undefined);
  await terminal.press('i', 'Shift+Enter', 'Ctrl+Tab', 'Super+s', 'Enter', 'Shift+1', 'Escape');
  await terminal.waitFor((screen) => screen.text().startsWith('[shift-enter][ctrl-tab][super-s]\n!\n'));
  await terminal.type(':q!\n');
  t.true((await finish()).includes('\x1b[?u'));
  t.is(terminal.screen.modes.keyboardFlags, 0);
});

needing('fish 4')('fish 4 has its queries answered, and takes Shift+Enter and Ctrl+Tab', async (t) => {
  const setUp = `function fish_prompt; echo 'ready> '; end
      bind shift-enter 'commandline -i one'; bind ctrl-tab 'commandline -i two'`;
  const { terminal, finish } = await launch(t, pathOf('fish 4'), ['-C', setUp]);
  await terminal.waitFor((screen) => screen.modes.keyboardFlags > 0 && screen.find('ready>') !== undefined);
  await terminal.press('Shift+Enter', 'Ctrl+Tab');
  await terminal.waitForText('ready> onetwo');
  await terminal.press('Ctrl+U', 'Ctrl+D');
  t.true((await finish()).includes('\x1b[?u'));
});

needing()('an Ink program draws, and takes Shift+Enter and Ctrl+Tab', async (t) => {
  const { terminal, finish } = await launch(t, process.execPath, [INK]);
  const { x, style } = await terminal.waitForText('keys:');
  t.deepEqual([x, style.dim], [3, true]);
  await terminal.press('Shift+Enter', 'Ctrl+Tab', 'Super+k', 'Enter');
  await terminal.waitForText('keys: shift+return ctrl+tab super+k return');
  await terminal.press('q');
  await finish();
});

needing('bash')("a shell's command gets its keys in the protocol that it asked for", async (t) => {
  const { shell } = await openShell(t);
  const command = shell.start(String.raw`printf '\e[>8uready\n'; IFS= read -rs -N 17 keys; printf '\e[<u%q' "$keys"`);
  await command.wait({ pattern: 'ready' });
  command.press('Shift+Enter');
  command.type('a\n');
  t.is((await command.result).text, String.raw`ready${'\n'}$'\E[13;2u\E[97u\E[13u'`);
});
