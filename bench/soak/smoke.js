// A little of everything, for places.js to run in unusual places.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Shell, Terminal, xtermjs } from 'ptyrx';

const inPackage = (path) => fileURLToPath(new URL(path, import.meta.resolve('ptyrx/package.json')));

process.on('warning', assert.ifError);

const shell = await Shell.open({ shell: 'bash' });
assert.equal((await shell.run("cat <<'END'\ncafé 界\nEND")).text, 'café 界\n');
const question = shell.run('read -s -p "Secret: " x; echo "$x"');
assert.deepEqual(await question.wait(), { reason: 'password', certain: true, text: 'Secret: ' });
question.write('é\n');
assert.equal((await question).text, 'Secret: é\n');
assert.equal((await shell.run('sleep 600', { timeoutMs: 20 })).signal, 'SIGINT');
assert.ok((await shell.run('export KEPT=é; exit')).shellExited);
assert.equal((await shell.run('echo $KEPT')).text, 'é\n');
await shell.close();

for (const emulator of [undefined, xtermjs]) {
  const terminal = await Terminal.launch('cat', [], { emulator });
  await terminal.type('界x\n');
  assert.equal((await terminal.waitForText('x')).x, 2);
  await terminal.close();
}

const listed = execFileSync(process.execPath, [inPackage('dist/ptyrx.cjs'), 'run', '--shell', 'bash', 'echo é']);
assert.equal(String(listed), 'é\n');

const server = createServer({ pauseOnConnect: true }).listen(join(tmpdir(), randomUUID().slice(0, 8)));
const ours = connect(server.address());
const [theirs] = await once(server, 'connection');
const driver = spawn(
  process.execPath,
  [inPackage('dist/vtermdriver.cjs'), '--control-via-fd0', 'sh', '-c', 'echo hi; cat'],
  {
    stdio: [theirs, 'ignore', 'inherit'],
  },
);
theirs.destroy();
server.close();
ours.write('wait-for-text:60000:hi\0');
assert.equal(String(await once(ours, 'data')), '{"ok":true,"x":0,"y":0}\0');
ours.destroy();
assert.deepEqual(await once(driver, 'exit'), [0, null]);
