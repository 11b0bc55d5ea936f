import test from 'ava';
import { openShell } from '../../helpers/shells.js';

const LEFT_ON = [
  '\\e(0\\e)0\\016',
  '\\e[?7l\\e[4h\\e[20h\\e[2;4r\\e[?69h\\e[3;9s\\e[?6h',
  '\\e[1;31m\\e]8;;https://example.com\\a',
  '\\e[?25l\\e[?2026h\\e[?1003h\\e[?1006h\\e[?1004h\\e[?2004h\\e[?1h\\e=\\e[>1u\\e[>1u\\e[>4;2m',
].join('');

for (const [where, enter] of [
  ['main', ''],
  ['alternate', '\\e[>1u\\e[?1049h'],
]) {
  test(`what a command leaves on, on the ${where} screen, does not reach the next`, async (t) => {
    const { shell } = await openShell(t, 'bash', { cols: 30, rows: 8 });
    const look = async () => {
      const command = shell.start(`printf '\\e[2J\\e[Hxx\\rq%040d\\n' 0; seq 4; read -p go`);
      await command.wait({ pattern: /^go/m });
      const { screen } = shell;
      command.write('\r');
      await command.result;
      return [screen.text(), screen.cell(0, 0), screen.modes];
    };
    const sane = await look();
    await shell.run(`printf '${enter}${LEFT_ON}'`);
    t.deepEqual(await look(), sane);
  });
}

test('making the terminal sane does not move the cursor', async (t) => {
  const { shell } = await openShell(t, 'bash', { cols: 60 });
  await shell.run(String.raw`printf '\e[5;9r\e[?6h\e[3Hhere\n'`);
  await shell.run('echo next');
  t.deepEqual([shell.screen.find(/^here/m).y, shell.screen.find(/^next/m).y], [6, 8]);
});

test('the text and the waits know on which row the command began', async (t) => {
  const { shell } = await openShell(t);
  await shell.run('seq 5');
  const command = shell.start(
    String.raw`echo top; IFS='[;' read -rsdR -p $'\e[6n' _ row _; echo old; printf '\e[%sHnew\n' $row`,
  );
  t.is((await command.result).text, 'top\nnew\n');
  t.is((await command.wait()).text, 'top\nnew\n');
});

test('the text follows a resize', async (t) => {
  const { shell } = await openShell(t, 'bash', { cols: 20 });
  const command = shell.start(String.raw`edge() { printf '\e[999C|\n'; }; edge; read -s; edge`);
  await command.wait({ pattern: '|' });
  shell.resize(30, 10);
  command.write('\r');
  const [narrow, wide] = ['|\n'.padStart(21), '|\n'.padStart(31)];
  t.is((await command.result).text, narrow + wide);
  t.is((await command.wait()).text, wide);
});
