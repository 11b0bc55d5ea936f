// The terminal methods of an Agent Client Protocol client, such as an editor, on `@agentclientprotocol/sdk`.
// Announce them in `initialize` with `clientCapabilities: { terminal: true }`.
import { randomUUID } from 'node:crypto';
import { methods, RequestError } from '@agentclientprotocol/sdk';

/** Adds the methods to `app`, which `client()` has made. `shell` is an open bash, zsh or sh. Closing it ends them all. */
export function addTerminals(app, shell) {
  const { create, output, waitForExit, kill, release } = methods.client.terminal;
  const terminals = new Map();

  function find({ sessionId, terminalId }) {
    const terminal = terminals.get(terminalId);
    if (terminal?.sessionId !== sessionId) throw RequestError.resourceNotFound(terminalId);
    return terminal;
  }

  app.onRequest(create, ({ params: { sessionId, command, args = [], env = [], cwd, outputByteLimit } }) => {
    const job = shell.start([command, ...args].map(quote).join(' '), {
      background: true,
      // The protocol cannot type, so a program that reads its input must find the end of it.
      tty: false,
      cwd: cwd ?? undefined,
      env: Object.fromEntries(env.map(({ name, value }) => [name, value])),
    });
    const terminalId = randomUUID();
    terminals.set(terminalId, { sessionId, job, limit: outputByteLimit ?? Infinity });
    return { terminalId };
  });

  app.onRequest(output, async ({ params }) => {
    const { job, limit } = find(params);
    const exitStatus = job.isDone ? toExitStatus(await job.result) : null;
    return { ...lastBytes(job.text, limit), exitStatus };
  });

  app.onRequest(waitForExit, async ({ params }) => toExitStatus(await find(params).job.result));

  app.onRequest(kill, async ({ params }) => {
    await find(params).job.interrupt();
    return {};
  });

  app.onRequest(release, async ({ params }) => {
    const { job } = find(params);
    terminals.delete(params.terminalId);
    await job.interrupt();
    return {};
  });

  return app;
}

/** The shell expands nothing between single quotes, so each argument reaches the program as it is. */
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

const toExitStatus = ({ exitCode, signal }) => ({ exitCode, signal: signal ?? null });

/** The protocol keeps the end of the output, and cuts between characters. */
function lastBytes(text, limit) {
  const bytes = Buffer.from(text);
  let start = Math.max(0, bytes.length - limit);
  // In UTF-8, a byte of the form 10xxxxxx continues a character.
  while (bytes[start] >> 6 === 0b10) start++;
  return { output: bytes.toString('utf8', start), truncated: start > 0 };
}
