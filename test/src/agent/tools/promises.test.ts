import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { scratchFolder } from '../../../helpers/system.js';
import { openTools } from '../../../helpers/tools.js';

/** It ends with 0 on SIGINT, so a shell that is left to itself goes on with the next command. */
const CATCHER = `sh -c 'trap "exit 0" INT; echo ready; while :; do sleep 0.02; done'`;

/**
 * An agent that knows only what the replies have said. Each of its commands notes in a ledger where and in what state it
 * ran, and the agent notes what it was promised.
 */
class Agent {
  shells = new Map();
  promised = [];
  count = 0;

  constructor(t, seen) {
    this.t = t;
    this.seen = seen;
    this.root = scratchFolder(t);
    this.ledger = join(this.root, 'ledger');
    writeFileSync(this.ledger, '');
    this.startServer();
  }

  startServer() {
    const approve = (request) => {
      this.approved = request;
      return true;
    };
    ({ set: this.set, call: this.call } = openTools(this.t, { cwd: this.root, rc: false, approve }));
    this.shells.clear();
    this.ids = [];
  }

  /** Gives the reply and the shell as it was promised, or nothing after a refusal. */
  async run(name, text, more = {}) {
    const number = ++this.count;
    const opens = !this.shells.has(name) && (name === 'main' || more.open);
    if (opens) this.shells.set(name, { cwd: this.root, state: '', place: '' });
    const shell = this.shells.get(name);
    const note = `echo "${number}|$PLACE|$PWD|$PLAIN|\${LIST[1]}|$(said 2>/dev/null)" >>'${this.ledger}'`;
    const reply = await this.call('run', { shell: name, command: `${note}\n${text}`, ...more });
    if (reply.isError) return this.refused(name, shell, reply, more);
    this.t.truthy(shell, `"${name}" opened by itself`);
    this.t.is(this.approved.cwd, shell.cwd);
    this.promised.push([number, shell.place, shell.cwd, shell.state, shell.state, shell.state].join('|'));
    this.ids.push(reply.id);
    if (!more.background) shell.cwd = reply.cwd;
    if (reply.shellRestarted && shell.state) this.seen.add('state in a new shell');
    return { reply, shell };
  }

  async refused(name, shell, reply, { background }) {
    if (!shell) return void this.seen.add('refused name');
    if (shell.isBusy || (shell.outer && background)) return;
    this.t.false(existsSync(shell.cwd), `refused for no reason: ${reply.said}`);
    const { cwd } = (await this.call('list_shells', {})).shells.find((one) => one.name === name);
    this.t.true(reply.said.includes(cwd), reply.said);
    shell.cwd = cwd;
    this.seen.add('refused folder');
  }

  forget(name) {
    const outer = this.shells.get(name)?.outer;
    if (outer) outer.isBusy = false;
    for (const [inner, shell] of this.shells)
      if (shell.outer && shell.outer === this.shells.get(name)) this.forget(inner);
    this.shells.delete(name);
  }
}

const ACTIONS = {
  look: (agent, name) => agent.run(name, 'true'),
  open: (agent) => agent.run('work', 'true', { open: true }),
  async change(agent, name) {
    const state = `s${agent.count}`;
    const folder = join(agent.root, state);
    mkdirSync(folder);
    const ran = await agent.run(name, `PLAIN=${state}; LIST=(a ${state}); said() { echo ${state}; }; cd '${folder}'`);
    if (ran) ran.shell.state = state;
  },
  async removeFolder(agent, name) {
    const cwd = agent.shells.get(name)?.cwd;
    if (cwd && cwd !== agent.root) rmSync(cwd, { recursive: true, force: true });
  },
  async exit(agent, name) {
    const ran = await agent.run(name, 'exit 3');
    if (!ran?.shell.outer) return;
    await agent.call('wait', { id: ran.shell.outerId });
    agent.forget(name);
  },
  async interrupt(agent, name) {
    if (agent.shells.get(name)?.outer) return;
    if (!(await agent.run(name, `${CATCHER}\necho rest >>'${agent.ledger}'`, { pattern: 'ready' }))) return;
    const reply = await agent.call('interrupt', { shell: name });
    agent.t.is(reply.stoppedBy, 'interrupt');
    agent.t.not(reply.exitCode, 0);
    agent.seen.add('interrupt');
  },
  async job(agent, name) {
    const ran = await agent.run(name, 'PLAIN=lost; cd /', { background: true, timeoutMs: 30_000 });
    if (!ran) return;
    agent.t.is(ran.reply.exitCode, 0);
    if (ran.shell.state) agent.seen.add('state in a job');
  },
  async move(agent, name) {
    const ran = await agent.run(name, 'echo ready; read -r', { pattern: 'ready' });
    if (!ran) return;
    await agent.call('background', { shell: name });
    agent.t.is((await agent.call('send', { id: ran.reply.id, text: '\n', until: ['completed'] })).exitCode, 0);
  },
  async enter(agent, name) {
    if (agent.shells.has('far') || name === 'far' || !existsSync(agent.shells.get(name)?.cwd ?? agent.root)) return;
    const ran = await agent.run(name, "PLACE=far PS1='inside> ' bash --norc", { pattern: 'inside>' });
    if (!ran) return;
    const { cwd, isError, said } = await agent.call('enter', { shell: name, name: 'far' });
    agent.t.falsy(isError, said);
    ran.shell.isBusy = true;
    agent.shells.set('far', { cwd, state: '', place: 'far', outer: ran.shell, outerId: ran.reply.id });
    agent.seen.add('entry');
  },
  async close(agent, name) {
    const outerId = agent.shells.get(name)?.outerId;
    await agent.call('close_shell', { shell: name });
    if (outerId) await agent.call('wait', { id: outerId });
    agent.forget(name);
  },
  async restart(agent) {
    const [stale] = agent.ids;
    await agent.set.close();
    agent.startServer();
    await agent.run('main', 'true');
    if (stale === undefined) return;
    agent.t.true((await agent.call('wait', { id: stale })).isError);
    agent.seen.add('stale id');
  },
};

const WEIGHTS = { look: 3, open: 3, change: 6, removeFolder: 4, exit: 4, job: 3, interrupt: 2, move: 2, enter: 2 };
const action = fc.oneof(
  ...Object.keys(ACTIONS).map((name) => ({ arbitrary: fc.constant(name), weight: WEIGHTS[name] ?? 1 })),
);
const sequence = fc.array(fc.tuple(action, fc.constantFrom('main', 'main', 'work', 'far')), {
  minLength: 40,
  maxLength: 40,
});

test('in random sequences of calls, each command runs once, in the shell, folder and state that were named', async (t) => {
  const seen = new Set();
  for (const steps of fc.sample(sequence, { seed: 633, numRuns: 4 })) {
    const agent = new Agent(t, seen);
    for (const [what, name] of steps) await ACTIONS[what](agent, name);
    await agent.set.close();
    t.deepEqual(readFileSync(agent.ledger, 'utf8').split('\n').slice(0, -1), agent.promised, steps.join(' '));
  }
  t.deepEqual([...seen].sort(), [
    'entry',
    'interrupt',
    'refused folder',
    'refused name',
    'stale id',
    'state in a job',
    'state in a new shell',
  ]);
});
