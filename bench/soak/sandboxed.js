// What a kernel that hides its ptys' state makes hard, for places.js to run under gVisor.
import assert from 'node:assert/strict';
import { Shell, Terminal } from 'ptyrx';

const shell = await Shell.open({ shell: 'bash' });
await shell.run('sleep 600 & kept=$!');
for (const line of ['sleep 600', 'sleep 600 | cat', 'while :; do :; done', 'read x', 'x=$(sleep 600)']) {
  const { signal, text } = await shell.run(`${line}; echo rest`, { timeoutMs: 300 });
  assert.deepEqual([line, signal, text.includes('rest')], [line, 'SIGINT', false]);
}
assert.equal((await shell.run(`sh -c 'trap "" INT; sleep 600'`, { timeoutMs: 300 })).signal, 'SIGTERM');
assert.equal((await shell.run('kill -0 $kept')).exitCode, 0, 'the background job outlives the interrupts');

const question = shell.run('read -p "Name? " x; echo "<$x>"');
await question.wait({ timeoutMs: 3000 });
question.write('é\nleft over\nand half');
assert.match((await question).text, /<é>/);
const next = shell.run('head -n1');
await next.wait({ timeoutMs: 500 });
next.write('one\n');
assert.equal((await next).text, 'one\none\n');
assert.equal((await shell.run('wc -c', { stdin: 'x'.repeat(200_000) })).text, '200000\n');
await shell.close();

const terminal = await Terminal.launch('bash', ['--norc'], { env: { PS1: 'ready$?> ' } });
await terminal.waitForText('ready0>');
await terminal.type(`sh -c 'trap "stty size" WINCH; echo $((6*7))go; while :; do sleep 0.1; done'\n`);
await terminal.waitForText('42go');
await terminal.resize(61, 17);
await terminal.waitForText('17 61');
await terminal.type('\x03');
await terminal.waitForText('ready130>');
await terminal.close();
