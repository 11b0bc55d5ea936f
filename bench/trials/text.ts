// Runs real programs in a shell, and compares each one's text with the scrollback and screen.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Shell, type ShellOptions } from 'ptyrx';
import { shownBy, trimmed } from '../../test/helpers/text.js';
import { programs } from './text-programs.js';

const SETTINGS: { before: string; options: ShellOptions }[] = [
  { before: 'true', options: { cols: 80, rows: 24 } },
  { before: 'seq 50', options: { cols: 100, rows: 12 } },
];

for (const [name, prepare] of Object.entries(programs)) {
  for (const { before, options } of SETTINGS) {
    const cwd = mkdtempSync(join(tmpdir(), 'ptyrx-trial-'));
    const shell = await Shell.open({ ...options, shell: 'bash', cwd });
    try {
      const { command, says, draws } = prepare(cwd);
      await shell.run(before);
      const { exitCode, output, text } = await shell.run(`${command} # start`, { timeoutMs: 60_000 });
      assert.equal(exitCode, 0, text);
      assert.match(text, says);
      assert.ok(output.includes(draws), `${name} drew no progress.`);
      // Between the command's echo and the line of the next prompt.
      await shell.run('# end');
      const [, shown] = /# start\n(.*)\n.*?# end/s.exec(shownBy(shell.screen).replace(/\n.*# end/, '\n# end')) ?? [];
      assert.equal(trimmed(text), trimmed(shown));
      console.log(`ok  ${name}, ${options.cols} columns: ${text.split('\n').length - 1} lines as on the screen`);
    } finally {
      await shell.close();
      rmSync(cwd, { recursive: true });
    }
  }
}
