import { z } from 'zod';
import { checkedSize } from '../../../../drivers/size.js';
import { abbreviate } from '../../workspace/abbreviate.js';
import { listDetached } from '../../workspace/detached.js';
import { currentOf, hasEnded, isAsking, type Run } from '../../workspace/named-shell.js';
import type { Workspace } from '../../workspace/workspace.js';
import { excerpt } from '../excerpt.js';
import { describeHighlights, highlightsOf } from '../highlights.js';
import { describeOpened, HIGHLIGHTED, OPENED } from '../status.js';
import { defineTool, roomFor } from '../tool.js';
import { permitted, shell, shellName, target } from './arguments.js';

export const screen = defineTool({
  name: 'screen',
  title: 'See the screen',
  description:
    'See the terminal of a shell or background job as a person would now, with the cursor and what is highlighted. Useful for menus and editors.',
  isReadOnly: true,
  input: target,
  output: {
    text: z.string(),
    cols: z.number(),
    rows: z.number(),
    cursor: z.looseObject({ x: z.number(), y: z.number(), visible: z.boolean() }).describe('x and y count from 0.'),
    highlighted: HIGHLIGHTED,
  },
  async handle(workspace, { shell, id }, call) {
    const name = shell ?? 'main';
    const { client } = call.opener;
    const run = id === undefined ? currentOf(workspace.named(name), client) : workspace.find(shell, id, client);
    workspace.adopt(run?.name ?? name, client);
    const { screen } = run?.command ?? workspace.named(name).shell;
    const { cols, rows, cursor } = screen;
    const shown = workspace.secrets.rowsOf(screen);
    const highlighted = highlightsOf(screen, shown, call.budget / 10);
    const highlights = describeHighlights(highlighted);
    const replyWith = (text: string) => ({
      text: `${text}\n[${cols}x${rows}; cursor at column ${cursor.x}, row ${cursor.y}, from 0]\n${highlights}`.trimEnd(),
      structured: { text, cols, rows, cursor: { ...cursor }, highlighted },
    });
    return replyWith((await excerpt(shown.join('\n').trimEnd(), roomFor(workspace, call, replyWith('')))).text);
  },
});

export const resize = defineTool({
  name: 'resize',
  title: 'Resize a terminal',
  description:
    "Change the size of a shell's terminal, such as for a wide table. A running program is told, and redraws.",
  input: { shell, cols: z.number().int().min(1), rows: z.number().int().min(1) },
  output: { shell: z.string(), cols: z.number(), rows: z.number(), opened: OPENED },
  async handle(workspace, { shell, ...size }, { opener, permit }) {
    const { cols, rows } = checkedSize(size);
    await permit(() => workspace.whereaboutsOf(shell, opener));
    (await workspace.open(shell, opener)).shell.resize(cols, rows);
    const opened = workspace.takeOpened(shell);
    const text = `${describeOpened(opened)}The shell "${shell}" is now ${cols}x${rows}.`;
    return { text, structured: { shell, cols, rows, ...(opened && { opened }) } };
  },
});

const MAX_COMMAND_CHARACTERS = 200;
const LEFT_BEHIND = '(ended, but its shell stays for earlier & jobs) ';
/** So that detached jobs take about half of a reply at most. */
const BUDGET_PER_DETACHED = 400;

const ASKING = z.boolean().optional().describe('The command asks a question.');
const LISTED = z.object({
  name: z.string(),
  program: z.string(),
  host: z.string(),
  cwd: z.string(),
  enteredFrom: z.string().optional(),
  ended: z.boolean().optional().describe('For an entered shell, which is never restarted.'),
  running: z.string().nullable(),
  asking: ASKING,
  jobs: z.array(z.object({ id: z.number(), command: z.string(), asking: ASKING })),
});

function listOf(workspace: Workspace, commandLength: number, askers: readonly Run[]): z.output<typeof LISTED>[] {
  const asking = (command: Run['command'] | undefined): object | undefined =>
    askers.some((run) => run.command === command) ? { asking: true } : undefined;
  return workspace.list().map((named) => {
    const { name, shell, foreground, outer } = named;
    return {
      name,
      program: shell.name,
      host: shell.host,
      cwd: shell.cwd,
      ...(outer && { enteredFrom: outer.name }),
      ...(hasEnded(named) && { ended: true }),
      running:
        !foreground || foreground.command.isDone ? null : abbreviate(foreground.command.commandLine, commandLength),
      ...asking(foreground?.command),
      jobs: [...workspace.jobs.running, ...workspace.leftBehind]
        .filter((job) => job.shell === shell && !job.order.detach)
        .map(({ id, command }) => ({
          id,
          command: `${command.isDone ? LEFT_BEHIND : ''}${abbreviate(command.commandLine, commandLength)}`,
          ...asking(command),
        })),
    };
  });
}

export const listShells = defineTool({
  name: 'list_shells',
  title: 'List shells and jobs',
  description:
    'List the open shells, with their program, host, cwd, running command and jobs, and which of them ask a question.',
  isReadOnly: true,
  input: {},
  output: {
    shells: z.array(LISTED),
    detached: z
      .array(z.object({ id: z.number(), host: z.string(), command: z.string(), exitCode: z.number().nullable() }))
      .optional(),
  },
  async handle(workspace, _input, call) {
    const detached = (await listDetached(workspace.list(), call.opener.options))
      .filter(({ id }) => !workspace.isOfAnotherScope(id))
      .slice(0, call.budget / BUDGET_PER_DETACHED)
      .map(({ id, host, commandLine, exitCode = null }) => {
        return { id, host, command: abbreviate(workspace.secrets.hide(commandLine), 100), exitCode };
      });
    const runs = [...workspace.list().flatMap(({ foreground }) => foreground ?? []), ...workspace.jobs.running];
    const answers = await Promise.all(runs.map(isAsking));
    const askers = runs.filter((_, index) => answers[index]);
    let shells = listOf(workspace, MAX_COMMAND_CHARACTERS, askers);
    const more = detached.length > 0 ? { detached } : {};
    const room = roomFor(workspace, call, { text: '', structured: { shells: [], ...more } });
    for (let length = MAX_COMMAND_CHARACTERS; JSON.stringify(shells).length > room && length >= 1; length /= 2)
      shells = listOf(workspace, Math.floor(length / 2), askers);
    const asks = (asking?: boolean): string => (asking ? ' (asks a question)' : '');
    const lines = shells.flatMap(({ name, program, host, cwd, enteredFrom, ended, running, asking, jobs }) => [
      `${name}${enteredFrom ? ` (entered from ${enteredFrom})` : ''}: ${program} on ${host}, in ${cwd}, ${ended ? 'ended' : running === null ? 'idle' : `running ${running}`}${asks(asking)}`,
      ...jobs.map(({ id, command, asking }) => `  background job, id ${id}: ${command}${asks(asking)}`),
    ]);
    if (lines.length === 0) lines.push('No shell is open.');
    for (const { id, host, command, exitCode } of detached)
      lines.push(
        `detached job on ${host}, id ${id}, ${exitCode === null ? 'running' : `exit code ${exitCode}`}: ${command}`,
      );
    const { text } = await excerpt(lines.join('\n'), room);
    return { text, structured: { shells, ...more } };
  },
});

export const enter = defineTool({
  name: 'enter',
  title: 'Enter a nested shell',
  description:
    'Take over the shell that a running command has started, such as with ssh HOST, sudo -s, docker exec -it or nix develop, once any password is answered. ' +
    'It becomes a shell with a name of its own, where run gives each command its text and exit code.',
  input: {
    ...target,
    name: shellName.optional().describe('The name for the entered shell. The default is the outer name with "-inner".'),
  },
  output: { shell: z.string(), enteredFrom: z.string(), opened: OPENED, cwd: z.string(), advice: z.string() },
  async handle(workspace, input, call) {
    const outer = await permitted(workspace, input, call);
    const name = input.name ?? `${outer.name.slice(0, 34)}-inner`;
    const { cwd } = (await workspace.enter(outer, name, call.opener)).shell;
    const opened = workspace.takeOpened(name);
    const advice = `Run commands there with the shell name "${name}". Closing that shell leaves it, and ends command ${outer.id}.`;
    return {
      text: `[entered ${opened}; cwd ${abbreviate(cwd)}]\n${advice}`,
      structured: { shell: name, enteredFrom: outer.name, opened, cwd, advice },
    };
  },
});

export const closeShell = defineTool({
  name: 'close_shell',
  title: 'Close a shell',
  description:
    'Close a shell, and end everything that runs in it but detached jobs. An entered shell is left, and the one outside goes on.',
  input: { shell },
  output: { shell: z.string(), alsoClosed: z.array(z.string()).optional().describe('Those entered from it.') },
  async handle(workspace, { shell }, { permit }) {
    await permit(() => workspace.whereaboutsOf(shell));
    const alsoClosed = await workspace.close(shell);
    const text = `The shell "${shell}" is closed.`;
    if (alsoClosed.length === 0) return { text, structured: { shell } };
    const warning = `So are those entered from it: ${alsoClosed.join(', ')}.`;
    return { text: `${text} ${warning}`, structured: { shell, alsoClosed } };
  },
});
