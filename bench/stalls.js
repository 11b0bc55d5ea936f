import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Shell, screen } from 'ptyrx';
import { createTools } from 'ptyrx/tools';
import { of } from 'rxjs';
import { figure, heading, row } from './measure.js';

/** Each case is timed whole: its command, and all that is done with the result. */
export async function stalls() {
  heading('The longest stall of the event loop', 'Work', 'Stall');
  await report('Four `CSI 999 S` at 1000x1000', () =>
    of(Buffer.from('x\x1b[999S'.repeat(4)))
      .pipe(screen({ cols: 1000, rows: 1000 }))
      .subscribe(),
  );

  const deep = await Shell.open({ shell: 'bash', scrollback: 1_000_000 });
  await report('`seq 1200000` with a scrollback of a million, a look, and the next command', async () => {
    await deep.run('seq 1200000');
    assert.match(deep.screen.text(), /\n1200000\n/);
    await deep.run('seq 100');
  });
  await deep.close();

  const shell = await Shell.open({ shell: 'bash' });
  // The text is used, since V8 puts off joining a string until then.
  const waitFor = async (target, options) =>
    assert.ok((await target.wait(options)).text.includes('\n5000000\n', 38_000_000));
  await report('`seq 5000000`, and a first `wait()` after it', async () => {
    const command = shell.start('seq 5000000');
    await command.result;
    await waitFor(command);
  });
  await report('The same, for a pattern, while it runs', async () => {
    const running = shell.start('seq 5000000; read -p ready');
    while (!running.screen.text().trimEnd().endsWith('ready')) await sleep(100);
    await waitFor(running, { pattern: /^5000000$/m });
  });
  await shell.close();

  const tools = createTools({ shell: 'bash' });
  const call = (name, input) => tools.tools.find((tool) => tool.name === name).call(input);
  await call('run', { command: 'true' });
  await report('The tools: `run` of `seq 5000000`, and `read_output`', async () => {
    await call('run', { command: 'seq 5000000', timeoutMs: 120_000 });
    await call('read_output');
  });
  await tools.close();
}

async function report(work, action) {
  let longest = 0;
  let last = performance.now();
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 1);
  await action();
  await sleep(5);
  clearInterval(timer);
  row(work, `${figure(longest)} ms`);
}
