// The loop at the heart of an agent: run a command, and act on the reason why the wait ended.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Shell } from 'ptyrx';

const PROJECT = `
cat > server.js <<'END'
require('node:http')
  .createServer((request, response) => response.end('pong'))
  .listen(0, '127.0.0.1', function () { console.log('Listening on port', this.address().port); });
END
cat > build.sh <<'END'
for step in 1 2 3; do printf '\\rBuilding %s/3' $step; done; echo
printf 'Overwrite dist? [y/N] '; read answer
[ "$answer" = y ] && mkdir -p dist && cp server.js dist/ && echo Built
END`;

/** A real agent asks its model here. Returning nothing gives up. */
function decide(text) {
  return text.endsWith('[y/N] ') ? 'y\n' : undefined;
}

async function runToEnd(shell, commandLine) {
  const command = shell.run(commandLine);
  for (;;) {
    const { reason, text } = await command.wait({ timeoutMs: 60_000 });
    if (reason === 'completed') return command.result;
    const answer = reason === 'input' ? decide(text) : undefined;
    if (answer === undefined) return command.interrupt();
    command.type(answer);
  }
}

const cwd = mkdtempSync(join(tmpdir(), 'agent-'));
// A shell runs one command at a time, so the server gets its own.
const [shell, serverShell] = await Promise.all([1, 2].map(() => Shell.open({ shell: 'bash', cwd })));
try {
  await shell.run(PROJECT);
  const build = await runToEnd(shell, 'sh build.sh');
  console.log(`${build.text}The build exited with ${build.exitCode}.`);

  const server = serverShell.start('node dist/server.js');
  const ready = /port (\d+)\n/;
  const { reason, text } = await server.wait({ pattern: ready });
  if (reason !== 'pattern') throw new Error(`The server did not start (${reason}):\n${text}`);
  const response = await fetch(`http://127.0.0.1:${ready.exec(text)[1]}/`);
  console.log(`The server said ${await response.text()}.`);
  console.log(`It was stopped by ${(await server.interrupt()).signal}.`);
} finally {
  await Promise.all([shell.close(), serverShell.close()]);
  rmSync(cwd, { recursive: true });
}
