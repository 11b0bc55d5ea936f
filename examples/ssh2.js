// A shell over the ssh2 package. Any SDK that gives a stream to a far pty fits `via` in the same way.
// Usage: node examples/ssh2.js USER HOST PORT KEY_FILE HOST_PUBLIC_KEY_FILE
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Shell } from 'ptyrx';
import ssh2 from 'ssh2';

const [username, host, port, keyFile, hostKeyFile] = process.argv.slice(2);
const hostKey = readFileSync(hostKeyFile, 'utf8').split(' ')[1];
const client = new ssh2.Client();
client.connect({
  username,
  host,
  port: Number(port),
  privateKey: readFileSync(keyFile),
  hostVerifier: (key) => key.toString('base64') === hostKey,
});
await once(client, 'ready');
client.setNoDelay(true);
// A lost connection also ends the streams, which is how the shell learns of it.
client.on('error', (error) => console.error(error.message));

// It is called for the shell, for each background job and for each restart. No word of `argv` needs quoting.
async function via({ argv, cols, rows }) {
  const pty = { cols, rows, term: 'xterm-256color' };
  const stream = await promisify(client.exec).call(client, argv.join(' '), { pty });
  return { stream, resize: (cols, rows) => stream.setWindow(rows, cols, 0, 0) };
}

const shell = await Shell.open({ via });
try {
  await shell.run('cd /usr; GREETING=hello');
  shell.resize(100, 30);
  console.log((await shell.run('echo "$GREETING from $PWD"; stty size', { background: true })).text.trim());
  console.log('interrupted:', (await shell.run('sleep 60', { timeoutMs: 200 })).exitCode);
  console.log('exited:', (await shell.run('exit 3')).exitCode);
} finally {
  await shell.close();
  client.end();
}
