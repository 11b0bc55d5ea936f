import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { filter, firstValueFrom } from 'rxjs';
import { needing, pathOf } from '../../helpers/programs.js';
import { familyOf, openShell } from '../../helpers/shells.js';

const shows = (shell, text) => firstValueFrom(shell.frames$.pipe(filter((screen) => screen.text().includes(text))));

/** Each has a prompt of two lines, which a hook sets anew, and a hook that speaks in one folder. */
const RC = {
  bash: String.raw`PS0='zero\n'; PROMPT_COMMAND='[ -e blocked ] && echo hook says; PS1="top\nnext> "'`,
  zsh: String.raw`RPS1=right; precmd() { [ -e blocked ] && echo hook says; PS1=$'top\nnext> ' }`,
  fish: 'function fish_prompt; echo top; printf "next> "; end; function h --on-event fish_prompt; test -e blocked; and echo hook says; end',
};

for (const place of ['bash', 'bash via', 'zsh', 'fish 3', 'fish 4']) {
  const name = place.replace(' via', '');
  const open = (t) => openShell(t, name, { rcText: RC[familyOf(name)], via: place === name ? undefined : ['env'] });

  needing(name)(`${place}: meanwhile has what a hook says, and neither the prompt nor anything of ours`, async (t) => {
    const { shell } = await open(t);
    const sleeper = shell.start('sleep 60');
    await sleeper.wait({ timeoutMs: 0 });
    const results = [await sleeper.interrupt()];
    for (const text of ['printf open', 'touch blocked', 'rm blocked', 'true', 'exit', 'true'])
      results.push(await shell.run(text));
    t.deepEqual(
      results.map(({ meanwhile }) => meanwhile),
      ['', '', '', 'hook says\n', '', '', ''],
    );
    t.notRegex((await shell.run('echo "$PS1$PS0"')).text, /633/);
    t.regex(shell.screen.text(), /top\nnext> /);
  });

  needing(name)(`${place}: no line of a job's is lost, however many prompts it meets`, async (t) => {
    const { shell, home } = await open(t);
    writeFileSync(
      join(home, 'tick'),
      '$| = 1; for (1..600) { print "tick $_.\\n"; select undef, undef, undef, 0.001 }',
    );
    let all = '';
    for (let text = 'perl tick &'; !all.includes('tick 600.'); text = 'true') {
      const result = await shell.run(text);
      all += result.meanwhile + result.text;
    }
    const expected = Array.from({ length: 600 }, (_, index) => `tick ${index + 1}.`);
    t.is(all.match(/tick \d+\./g).join(' '), expected.join(' '));
    t.notRegex(all, /top|next>|zero|right|ptyrx/);
  });
}

needing('pwsh')('pwsh: meanwhile has late output, and no prompt (slow)', async (t) => {
  const { shell } = await openShell(t, 'pwsh');
  await shell.run(`sh -c 'mkfifo go; (cat go; echo "late $((6 * 7))") &'`);
  await shell.run('Start-Sleep 0');
  await Promise.all([shows(shell, 'late 42'), shell.run('sh -c ": >go"', { background: true })]);
  t.regex((await shell.run('1')).meanwhile, /^late 42\n$/);
  t.is((await shell.run('1')).meanwhile, '');
});

for (const rcText of ['readonly PS1', 'PROMPT_COMMAND=(: \'PS1="theme> "\')']) {
  test(`bash: no prompt is in meanwhile after ${rcText}`, async (t) => {
    const { shell } = await openShell(t, 'bash', { rcText });
    for (const text of ['true', 'true', 'true']) t.is((await shell.run(text)).meanwhile, '');
  });
}

test('meanwhile is bounded, and waits for a command that runs', async (t) => {
  const { shell, home } = await openShell(t);
  await shell.run('mkfifo go; ( (cat go; seq 200000; echo "end $((6 * 7))") & )');
  writeFileSync(join(home, 'go'), '');
  await shows(shell, 'end 42');
  t.is((await shell.run('true', { signal: AbortSignal.abort() })).meanwhile, '');
  const { meanwhile } = await shell.run('true');
  t.true(meanwhile.length < 256 * 1024);
  t.regex(meanwhile, /^1\n2\n.*\n\[\d+ bytes omitted\]\n.*\n200000\nend 42\n$/s);
});

const DIRENV = {
  bash: 'eval "$(direnv hook bash)"',
  zsh: 'eval "$(direnv hook zsh)"',
  fish: 'direnv hook fish | source',
};
for (const place of ['bash', 'bash via', 'zsh', 'fish 3', 'fish 4']) {
  const name = place.replace(' via', '');
  needing(name, 'direnv')(`${place}: direnv gives a command or job the variables of its cwd`, async (t) => {
    const env = { PATH: `${process.env.PATH}:${dirname(pathOf('direnv'))}` };
    const via = place === name ? undefined : ['env'];
    const { shell, home } = await openShell(t, name, { rcText: DIRENV[familyOf(name)], env, via });
    for (const folder of ['api', 'web', 'blocked']) {
      mkdirSync(join(home, folder));
      writeFileSync(join(home, folder, '.envrc'), `export DB=${folder} ONLY_${folder}=1\n`);
    }
    await shell.run('direnv allow api; direnv allow web; cd api');
    const show = `sh -c 'echo "$DB $ONLY_api$ONLY_web"'`;
    t.is((await shell.run(show)).text, 'api 1\n');
    for (const background of [false, true]) {
      const { text, meanwhile } = await shell.run(show, { cwd: '../web', background });
      t.is(text, 'web 1\n');
      t.regex(meanwhile, /direnv: loading .*web/);
      t.is((await shell.run(show, { background })).text, 'api 1\n');
    }
    t.is((await shell.run(show, { cwd: '../web', env: { DB: 'mine' } })).text, 'mine 1\n');
    const blocked = await shell.run(show, { cwd: '../blocked' });
    t.is(blocked.text, ' \n');
    t.regex(blocked.meanwhile, /is blocked/);
    t.is((await shell.run(show)).text, 'api 1\n');
  });
}

for (const name of ['bash', 'zsh']) {
  needing(name)(`${name}: the user's own cd is called for cwd, and cannot lead elsewhere`, async (t) => {
    const rcText = 'cd() { export SEEN=$1; echo switching; builtin cd /; }';
    const { shell } = await openShell(t, name, { rcText });
    t.like(await shell.run('echo $SEEN $PWD', { cwd: '/usr' }), { text: '/usr /usr\n', meanwhile: 'switching\n' });
    t.is((await shell.run('true', { cwd: 'absent' })).exitCode, 1);
  });
}

needing('pwsh')("pwsh: a prompt's hook sets the variables for cwd (slow)", async (t) => {
  const { shell } = await openShell(t, 'pwsh', { rcText: 'function prompt { $env:PLACE = $PWD.Path; "> " }' });
  t.is((await shell.run('$env:PLACE', { cwd: '/usr' })).text, '/usr\n');
});
