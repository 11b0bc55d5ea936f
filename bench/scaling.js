import { commands, lines, plainText, Shell, screen } from 'ptyrx';
import { from, lastValueFrom, map, pipe } from 'rxjs';
import { figure, heading, race, row, timed } from './measure.js';
import { chunked, generate, STREAMS } from './streams.js';

const OPERATORS = {
  '`screen()`': () => screen(),
  '`commands()`': () =>
    pipe(
      commands(),
      map(({ output }) => output),
    ),
  '`plainText()`': () => plainText(),
  '`lines()`': () => lines(),
};

const INPUTS = {
  'build log, 10 and 100 MB': (scale) => chunked(generate(STREAMS['build log'], 10 * scale)),
  'one line, 10 and 100 MB': (scale) => chunked(Buffer.alloc(10 * scale * 2 ** 20, 'x')),
  '1-byte chunks, 0.1 and 1 MB': (scale) => chunked(generate(STREAMS['coloured test output'], 0.1 * scale), 1),
};

export async function linearity() {
  heading('Time at ten times the size (10 is linear)', 'Input', ...Object.keys(OPERATORS));
  for (const [name, make] of Object.entries(INPUTS)) {
    const [small, large] = [1, 10].map((scale) => [Buffer.from('\x1b]633;C\x07'), ...make(scale)]);
    const cells = [];
    for (const operator of Object.values(OPERATORS)) {
      const run = async (chunks) => void (await lastValueFrom(from(chunks).pipe(operator())));
      const ms = await race({ small: () => run(small), large: () => run(large) }, 1);
      cells.push(`${figure(ms.large / ms.small)} (${figure(ms.large)} ms)`);
    }
    row(name, ...cells);
  }
}

export async function lateness() {
  heading('How late a 5 ms timer gets under a flood in `Shell`', 'Command', 'Awaited', 'With `line` and `wait()`');
  const shell = await Shell.open({ shell: 'bash' });
  for (const text of [
    'yes a line of a build log, more or less | head -c 150000000',
    'seq 3000000',
    "head -c 40000000 /dev/zero | tr '\\0' x",
    'head -c 10000000 /dev/urandom',
  ]) {
    const cells = [];
    for (const isFollowed of [false, true]) {
      let latest = 0;
      let last = performance.now();
      const timer = setInterval(() => {
        latest = Math.max(latest, performance.now() - last - 5);
        last = performance.now();
      }, 5);
      const command = shell.run(text);
      if (isFollowed) command.on('line', () => {});
      while (isFollowed && !command.isDone) await command.wait({ timeoutMs: 200, pattern: 'never printed' });
      await command;
      await new Promise((resolve) => setTimeout(resolve, 10));
      clearInterval(timer);
      cells.push(`${figure(latest)} ms`);
    }
    row(`\`${text.replaceAll('|', '\\|')}\``, ...cells);
  }
  const before = process.cpuUsage();
  await timed(() => new Promise((resolve) => setTimeout(resolve, 3000)));
  const { user, system } = process.cpuUsage(before);
  console.log(`\nWith the shell idle for 3 s, the host used ${figure((user + system) / 1000)} ms of CPU.`);
  await shell.close();
}
