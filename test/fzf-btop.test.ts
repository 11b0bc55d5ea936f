// Real programs, tested as their maintainers would: with no coordinate, sleep or wrapping shell.
import { expect } from 'expect';
import { Terminal } from 'ptyrx';
import { matchers } from '../src/matchers.js';
import { needing, onLinux, pathOf } from './helpers/programs.js';

expect.extend(matchers);

async function launch(t, name, args, options) {
  const terminal = await Terminal.launch(pathOf(name), args, { isolate: true, timeoutMs: 20_000, ...options });
  t.teardown(() => terminal.close());
  return terminal;
}

needing('fzf')('fzf filters its input, prints the choice and restores the terminal', async (t) => {
  const stdin = Array.from({ length: 100 }, (_, index) => `task ${index + 1}\n`).join('');
  const fzf = await launch(t, 'fzf', ['--no-unicode', '--no-scrollbar', '--no-sort'], { stdin, stdout: 'pipe' });
  await expect(fzf.getRow(-2)).toHaveText(/^100\/100 /);
  await expect(fzf.getRow(-3)).toHaveText('> task 1');

  await fzf.type('7');
  await expect(fzf.getRow(-1)).toHaveText('> 7');
  await expect(fzf.getRow(-2)).toHaveText(/^19\/100 /);
  await expect(fzf.getRow(-3)).toHaveText('> task 7');
  await expect(fzf.getByText('task 2', { exact: true })).toBeHidden();

  await fzf.pressUntil('ArrowUp', fzf.getByText('> task 72'));
  await fzf.press('Enter');
  await expect(fzf).toHaveRestoredTerminal();
  t.like(await fzf.waitForExit(), { exitCode: 0, stdout: 'task 72\n' });
});

onLinux('btop')("btop's boxes are panes, which its keys hide and show", async (t) => {
  const btop = await launch(t, 'btop', [], { cols: 120, rows: 40 });
  const [memory, processes] = [btop.getPane('mem'), btop.getPane('proc')];
  await expect(memory).toContainText('Total:');
  await expect(processes).toContainText('Pid:');
  await expect(processes).not.toContainText('Total:');

  await btop.press('4');
  await expect(processes).toBeHidden();
  await expect(memory).toContainText('Total:');
  await btop.press('4');
  await expect(processes).toContainText('Pid:');

  await btop.press('q');
  t.like(await btop.waitForExit(), { exitCode: 0 });
});
