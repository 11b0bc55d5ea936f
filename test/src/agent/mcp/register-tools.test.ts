import { Client as HttpClient, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import test from 'ava';
import { registerTools } from '../../../../src/agent/mcp/index.js';
import { needing, pathOf } from '../../../helpers/programs.js';
import { scratchFolder } from '../../../helpers/system.js';
import { openTools } from '../../../helpers/tools.js';

async function connect(t, options = {}, set = undefined) {
  const server = new McpServer({ name: 'own', version: '1' });
  const tools = registerTools(server, set ?? { shell: 'bash', cwd: scratchFolder(t), ...options });
  t.teardown(() => tools.close());
  const client = new Client({ name: 'test', version: '1' });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  // From here on the client checks each reply against its tool's output schema.
  const listed = (await client.listTools()).tools;
  const call = async (name, input = {}, request = undefined) => {
    const { content, structuredContent, isError } = await client.callTool(
      { name, arguments: input },
      undefined,
      request,
    );
    return { ...structuredContent, said: content[0].text, isError };
  };
  return { call, listed, server };
}

test.serial('every tool is described, and refuses an unknown argument', async (t) => {
  const { call, listed } = await connect(t);
  for (const { name, title, inputSchema, outputSchema } of listed) {
    t.true(title.length > 0 && 'ended' in outputSchema.properties && inputSchema.additionalProperties === false, name);
    t.regex((await call(name, { workdir: '/' })).said, new RegExp(`Unknown argument: workdir.*${name} takes`));
  }
  t.regex((await call('run', { command: 'true', workdir: '/' })).said, /takes command, shell, open, cwd, env/);
});

test.serial('options last for one command, runs queue, and a terminal is resized', async (t) => {
  const { call } = await connect(t);
  await call('resize', { cols: 132, rows: 40 });
  const replies = await Promise.all([
    call('run', { command: 'echo $PWD $A; cat', cwd: '/usr', env: { A: 'a' }, stdin: 'in\n' }),
    call('run', { command: 'echo "[$A]"; stty size' }),
  ]);
  t.like(replies, [{ text: '/usr a\nin\n' }, { text: '[]\n40 132\n' }]);
});

test.serial('a client that times out loses neither the command nor its text', async (t) => {
  const { call } = await connect(t);
  await call('run', { command: 'true' });
  await t.throwsAsync(call('run', { command: 'echo early; read -s; echo built', until: [] }, { timeout: 300 }));
  const { exitCode, text } = await call('send', { text: '\n', until: [] });
  t.deepEqual([exitCode, text.match(/\w+/g)], [0, ['early', 'built']]);
});

test.serial('maxWaitMs caps a wait, and both forms have the advice', async (t) => {
  const { call } = await connect(t, { maxWaitMs: 50 });
  const { reason, advice, said } = await call('run', { command: 'sleep 600', timeoutMs: 600_000 });
  t.is(reason, 'timeout');
  t.true(advice.includes('Use wait') && said.endsWith(advice));
});

test.serial('a job is reached by its id, and its end is news once', async (t) => {
  const { call } = await connect(t);
  const ask = { command: 'read -p "Code? " code; (exit $code)', background: true, timeoutMs: 30_000 };
  const { id, certain } = await call('run', ask);
  t.true(certain);
  t.regex((await call('screen', { id })).text, /Code\?$/);
  t.like(await call('list_shells'), { shells: [{ running: null, jobs: [{ id }] }] });
  t.like(await call('send', { id, text: '3\n', until: [] }), { exitCode: 3 });
  t.deepEqual((await call('run', { command: 'true' })).ended, []);

  const job = await call('run', {
    command: 'until [ -e go ]; do sleep 0.02; done; (exit 4)',
    background: true,
    timeoutMs: 0,
  });
  let reply = await call('run', { command: 'touch go' });
  while (reply.ended.length === 0) reply = await call('run', { command: 'true' });
  t.deepEqual(reply.ended, [{ id: job.id, exitCode: 4 }]);
  t.regex(reply.said, /ended: id \d+ \(exit code 4\)/);
  t.deepEqual((await call('list_shells')).ended, []);
});

test.serial('a paste is bracketed, and a pattern passes over the echo', async (t) => {
  const { call } = await connect(t);
  await call('run', {
    command: String.raw`printf '\e[?2004h'; read -r a; printf %s "$a" | wc -c; read a; sleep 0.2; echo $a; sleep 600`,
  });
  t.regex((await call('send', { text: 'ab', paste: true, keys: ['Enter'] })).text, /^ *14$/m);
  t.like(await call('send', { text: 'DONE\n', pattern: 'DONE' }), { reason: 'pattern', text: 'DONE\nDONE\n' });
});

needing('vim')('a selection on a full screen is highlighted', async (t) => {
  const { call } = await connect(t);
  await call('run', { command: `echo one two three > f; '${pathOf('vim')}' -u NONE -i NONE -n f` });
  const { highlighted, said } = await call('send', { text: 'wvw' });
  t.deepEqual(highlighted, ['two']);
  t.regex(said, /^Highlighted: "two"$/m);
});

for (const mode of ['legacy', 'auto']) {
  test.serial(`over HTTP (${mode}), one set serves every request, and a time-out stops nothing`, async (t) => {
    const { set } = openTools(t);
    const handler = createMcpHandler(() => {
      const server = new McpServer({ name: 'own', version: '1' });
      registerTools(server, set);
      return server;
    });
    const client = new HttpClient({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
    const fetch = (url, init) => handler.fetch(new Request(url, init));
    await client.connect(new StreamableHTTPClientTransport(new URL('http://test.invalid/mcp'), { fetch }));
    t.teardown(() => client.close());
    const call = (name, input, request) => client.callTool({ name, arguments: input }, request);
    await call('run', { command: 'cd /usr' });
    t.like(await call('run', { workdir: '/' }), { isError: true });
    await t.throwsAsync(call('run', { command: 'echo early; read -s; pwd', until: [] }, { timeout: 300 }));
    const { structuredContent } = await call('send', { text: '\n', until: [] });
    t.is(structuredContent.exitCode, 0);
    // An older client's cancellation reaches another server, so the call that it has given up on takes the new text.
    const told = mode === 'legacy' ? (await call('read_output', {})).structuredContent : structuredContent;
    t.is(told.text, 'early\n/usr\n');
  });
}

test.serial("a set's command is stopped by a cancellation, and outlasts a time-out and its server", async (t) => {
  const { set, call: direct } = openTools(t);
  const { call, server } = await connect(t, {}, set);
  const ask = { command: 'read -s', until: [] };
  await call('run', { command: 'true' });
  await t.throwsAsync(call('run', ask, { timeout: 200 }));
  t.like(await call('send', { text: '\n', until: [] }), { exitCode: 0 });

  const user = new AbortController();
  await t.throwsAsync(call('run', ask, { signal: user.signal, onprogress: () => user.abort('Stop') }));
  t.like(await call('wait', { until: [] }), { stoppedBy: 'interrupt' });

  await t.throwsAsync(call('run', ask, { onprogress: () => server.close() }));
  t.like(await direct('send', { text: '\n', until: [] }), { exitCode: 0 });
});
