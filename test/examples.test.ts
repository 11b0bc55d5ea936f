import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { MockLanguageModelV3 } from 'ai/test';
import test from 'ava';
import { runBuilt, VTERMDRIVER } from './helpers/built.js';
import { needing, pathOf } from './helpers/programs.js';
import { startSshServer } from './helpers/ssh-server.js';
import { execute, ROOT, scratchFolder } from './helpers/system.js';

const EXAMPLES = join(ROOT, 'examples');
const tried = ['menu.js', 'ai-agent.js', 'ssh2.js'];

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
example('demo.js', node, /^4L, \d+B written\n$/, (name, run) => needing('vim')(`${name} (slow)`, run));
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

test('ptyrx/tools loads no MCP package', async (t) => {
  const script =
    "import { createRequire } from 'node:module'; import 'ptyrx/tools'; console.log(Object.keys(createRequire(process.cwd() + '/').cache).join())";
  const { stdout } = await runBuilt(script);
  t.deepEqual([stdout.includes('/zod/'), stdout.includes('modelcontextprotocol')], [true, false]);
});
