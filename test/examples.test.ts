import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { MockLanguageModelV3 } from 'ai/test';
import test from 'ava';
import { Shell } from 'ptyrx';
import { PTYRX_BIN, runBuilt, VTERMDRIVER } from './helpers/built.js';
import { needing, pathOf } from './helpers/programs.js';
import { startSshServer } from './helpers/ssh-server.js';
import { execute, ROOT, scratchFolder } from './helpers/system.js';

const EXAMPLES = join(ROOT, 'examples');
const tried = ['menu.js', 'ai-agent.js', 'ssh2.js', 'acp-terminals.js', 'openai-shell.js', 'mcp_agent.py'];

function example(name, command, expected, declare = test.serial, env = {}) {
  tried.push(name);
  declare(name, async (t) => {
    const [file, ...args] = command(join(EXAMPLES, name));
    // The examples do not count towards coverage.
    const { code, stdout, stderr } = await execute(file, args, { cwd: ROOT, env: { NODE_V8_COVERAGE: '', ...env } });
    t.is(code, 0, stdout + stderr);
    t.regex(stdout, expected);
  });
}

const vitest = (path) => [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--no-color', '--root', path];
const node = (path) => [process.execPath, path];

example(
  'tour.js',
  node,
  /\napple\npear\n→ exit code 0.*exit code 1.*waiting for: password.*│Password: 11 characters.*libvterm/s,
);
example('agent-loop.js', node, /^Building 3\/3\nOverwrite dist\? \[y\/N\] y\nBuilt\n.* 0\.\n.* pong\.\n.* SIGINT\.\n$/);
example('operators.js', node, /"echo two; false","output":"two\\r\\n","exitCode":1}\n\$ echo one\none\n/);
example('menu-node-test.js', (path) => [process.execPath, '--test', '--test-reporter=tap', path], /# pass 1\n/);
example(
  'menu-ava.js',
  (path) => [process.execPath, 'node_modules/ava/entrypoints/cli.mjs', '--tap', path],
  /# pass 1\n/,
);
example(
  'protocol_client.py',
  (path) => [pathOf('python3'), path, VTERMDRIVER],
  /^Pick a fruit\n {2}Apple\n> Banana\n {2}Cherry\nHighlighted: > Banana\n$/,
  needing('python3'),
);
example('demo.tape', (path) => [process.execPath, PTYRX_BIN, 'test', path], /1 passed/, needing('vim'));
example('ink', vitest, /Tests +6 passed/, (name, run) => needing('libvterm')(`${name} (slow)`, run));

const WITH_PANES = ['whiptail', 'git', 'lazygit'];
example('panes', vitest, /Tests +3 passed/, (name, run) => needing(...WITH_PANES)(`${name} (slow)`, run), {
  PATH: [process.env.PATH, ...WITH_PANES.map((name) => dirname(pathOf(name) ?? '/'))].join(delimiter),
});

needing('sshd', 'ssh-keygen')('ssh2.js (slow)', async (t) => {
  const server = await startSshServer();
  t.teardown(() => server.stop());
  const { code, stdout, stderr } = await execute(process.execPath, [join(EXAMPLES, 'ssh2.js'), ...server.login]);
  t.deepEqual([stdout, stderr, code], ['hello from /usr\n30 100\ninterrupted: 130\nexited: 3\n', '', 0]);
});

test('every example is run', (t) => {
  t.deepEqual(readdirSync(EXAMPLES).sort(), tried.sort());
});

test('the agent on the ai package runs what its model asks for, and passes a refusal on', async (t) => {
  const { runAgent } = await import('../examples/ai-agent.js');
  const usage = { inputTokens: {}, outputTokens: {} };
  const calls = [
    ['run', { command: 'read -p "Name? " name; echo "hi $name"' }],
    ['send', { text: 'Ada\n', until: [] }],
    ['run', { command: 'rm -r .' }],
  ];
  const model = new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const said = prompt.flatMap(({ role, content }) =>
        role === 'tool' ? content.map(({ output }) => output.value) : [],
      );
      const [toolName, input] = calls[said.length] ?? [];
      const part = toolName
        ? { type: 'tool-call', toolCallId: `${said.length}`, toolName, input: JSON.stringify(input) }
        : { type: 'text', text: said.join('\n') };
      return { content: [part], finishReason: { unified: toolName ? 'tool-calls' : 'stop' }, usage, warnings: [] };
    },
  });
  const approve = ({ input }) => !input.command?.startsWith('rm') || 'Nothing may be removed.';
  const text = await runAgent(model, 'Greet Ada.', { shell: 'bash', cwd: scratchFolder(t), approve });
  t.regex(text, /waiting for input.*hi Ada.*Nothing may be removed/s);
});

test('the terminals of an ACP client run, report, stop and forget what an agent asks for', async (t) => {
  const { agent, client } = await import('@agentclientprotocol/sdk');
  const { addTerminals } = await import('../examples/acp-terminals.js');
  const shell = await Shell.open({ shell: 'bash' });
  t.teardown(() => shell.close());
  const connection = agent().connect(addTerminals(client(), shell));
  t.teardown(() => connection.close());
  const ask = (method, params) => connection.client.request(`terminal/${method}`, { sessionId: 'one', ...params });

  const words = ["it's", '$(echo no) `echo no` $HOME', '*', '', 'a; b\n!c'];
  const printing = await ask('create', {
    command: 'sh',
    args: ['-c', 'cat; printf "<%s>" "$PWD" "$MODE" "$@" >&2; exit 3', 'sh', ...words],
    cwd: '/usr',
    env: [{ name: 'MODE', value: 'a b' }],
  });
  const exitStatus = { exitCode: 3, signal: null };
  const output = ['/usr', 'a b', ...words].map((word) => `<${word}>`).join('');
  t.deepEqual(await ask('wait_for_exit', printing), exitStatus);
  t.deepEqual(await ask('output', printing), { output, truncated: false, exitStatus });
  await t.throwsAsync(ask('output', { ...printing, sessionId: 'two' }), { message: /not found/ });

  const server = await ask('create', { command: 'sh', args: ['-c', 'printf a€€; exec sleep 600'], outputByteLimit: 5 });
  while (!(await ask('output', server)).output) await setImmediate();
  t.deepEqual(await ask('output', server), { output: '€', truncated: true, exitStatus: null });
  await ask('kill', server);
  const killed = await ask('output', server);
  t.deepEqual([killed.output.trim(), killed.exitStatus.signal], ['€', 'SIGINT']);

  const released = await ask('create', { command: 'sh', args: ['-c', 'echo $$; exec sleep 600'] });
  while (!(await ask('output', released)).output) await setImmediate();
  const pid = Number((await ask('output', released)).output);
  await ask('release', released);
  t.throws(() => process.kill(pid, 0), { code: 'ESRCH' });
  await t.throwsAsync(ask('output', released), { message: /not found/ });
});

test("the shell tool of OpenAI's agents gives each command's streams and outcome", async (t) => {
  const { setTracingDisabled } = await import('@openai/agents');
  const { assistantMessage, ScriptedModel } = await import('@openai/agents/testing');
  const { runAgent } = await import('../examples/openai-shell.js');
  setTracingDisabled(true);
  const actions = [
    { commands: ['cd /usr', 'cat; echo out; echo err >&2; (exit 3)'] },
    { commands: ['sleep 600'], timeoutMs: 200 },
    { commands: ['pwd', 'seq 1000'], maxOutputLength: 100 },
  ];
  const calls = actions.map((action, index) => [
    { type: 'shell_call', callId: `${index}`, status: 'completed', action },
  ]);
  const model = new ScriptedModel([...calls, [assistantMessage('Done.')]]);
  t.is(await runAgent(model, 'Look around.', { shell: 'bash' }), 'Done.');

  const results = model.lastCall.request.input.filter(({ type }) => type === 'shell_call_output');
  const [, failed, slow, folder, long] = results.flatMap(({ output }) => output);
  t.deepEqual(failed, { stdout: 'out\n', stderr: 'err\n', outcome: { type: 'exit', exitCode: 3 } });
  t.deepEqual([slow.outcome, folder.stdout], [{ type: 'timeout' }, '/usr\n']);
  t.regex(long.stdout, /^1\n.*omitted.*\n1000\n$/s);
  t.true(long.stdout.length <= 100);
});

needing('python3')('the Python agent gets the whole text of a command, past the budget', async (t) => {
  const { code, stdout, stderr } = await execute(pathOf('python3'), [join(EXAMPLES, 'mcp_agent.py'), PTYRX_BIN]);
  t.deepEqual([code, stderr], [0, '']);
  const [answer, ...lines] = stdout.split('\n');
  t.true(Number(answer.match(/\d+/)) <= 20_000, answer);
  t.deepEqual(lines, ['How many? 20000', ...Array.from({ length: 20_000 }, (_, index) => `${index + 1}`), '']);
});

test('ptyrx/tools loads no MCP package', async (t) => {
  const script =
    "import { createRequire } from 'node:module'; import 'ptyrx/tools'; console.log(Object.keys(createRequire(process.cwd() + '/').cache).join())";
  const { stdout } = await runBuilt(script);
  t.deepEqual([stdout.includes('/zod/'), stdout.includes('modelcontextprotocol')], [true, false]);
});
