import { z } from 'zod';
import { checkedSize } from '../../../drivers/size.js';
import { abbreviate } from '../../workspace/abbreviate.js';
import { hasEnded } from '../../workspace/named-shell.js';
import { excerpt } from '../excerpt.js';
import { describeHighlights, highlightsOf } from '../highlights.js';
import { HIGHLIGHTED } from '../status.js';
import { defineTool, roomFor } from '../tool.js';
import { shell, shellName, target } from './arguments.js';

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
    const { screen } = id === undefined ? workspace.named(shell).shell : workspace.find(shell, id).command;
    const { cols, rows, cursor } = screen;
    const highlighted = highlightsOf(screen, call.budget / 10);
    const highlights = describeHighlights(highlighted);
    const { text } = await excerpt(screen.text().trimEnd(), roomFor(workspace, call, highlights.length));
    return {
      text: `${text}\n[${cols}x${rows}; cursor at column ${cursor.x}, row ${cursor.y}, from 0]\n${highlights}`.trimEnd(),
      structured: { text, cols, rows, cursor: { ...cursor }, highlighted },
    };
  },
});

export const resize = defineTool({
  name: 'resize',
  title: 'Resize a terminal',
  description:
    "Change the size of a shell's terminal, such as for a wide table. A running program is told, and redraws.",
  input: { shell, cols: z.number().int().min(1), rows: z.number().int().min(1) },
  output: { shell: z.string(), cols: z.number(), rows: z.number() },
  async handle(workspace, { shell, ...size }, { opener }) {
    const { cols, rows } = checkedSize(size);
    (await workspace.open(shell, opener)).shell.resize(cols, rows);
    return { text: `The shell "${shell}" is now ${cols}x${rows}.`, structured: { shell, cols, rows } };
  },
});

export const listShells = defineTool({
  name: 'list_shells',
  title: 'List shells and jobs',
  description: 'List the open shells, with their cwd, running command and background jobs.',
  isReadOnly: true,
  input: {},
  output: {
    shells: z.array(
      z.object({
        name: z.string(),
        cwd: z.string(),
        enteredFrom: z.string().optional(),
        ended: z.boolean().optional().describe('For an entered shell, which is never restarted.'),
        running: z.string().nullable(),
        jobs: z.array(z.object({ id: z.number(), command: z.string() })),
      }),
    ),
  },
  async handle(workspace, _input, call) {
    const shells = workspace.list().map((named) => {
      const { name, shell, foreground, outer } = named;
      return {
        name,
        cwd: shell.cwd,
        ...(outer && { enteredFrom: outer.name }),
        ...(hasEnded(named) && { ended: true }),
        running: !foreground || foreground.command.isDone ? null : abbreviate(foreground.command.commandLine),
        jobs: workspace.jobs.running
          .filter((job) => job.shell === shell)
          .map(({ id, command }) => ({ id, command: abbreviate(command.commandLine) })),
      };
    });
    const lines = shells.flatMap(({ name, cwd, enteredFrom, ended, running, jobs }) => [
      `${name}${enteredFrom ? ` (entered from ${enteredFrom})` : ''}: in ${cwd}, ${ended ? 'ended' : running === null ? 'idle' : `running ${running}`}`,
      ...jobs.map(({ id, command }) => `  background job, id ${id}: ${command}`),
    ]);
    const { text } = await excerpt(lines.join('\n') || 'No shell is open.', roomFor(workspace, call));
    return { text, structured: { shells } };
  },
});

export const enter = defineTool({
  name: 'enter',
  title: 'Enter a nested shell',
  description:
    'Take over the shell that a running command has started, such as with ssh HOST, sudo -s, docker exec -it or nix develop, once any password is answered. ' +
    'It becomes a shell with a name of its own, where run gives each command its text and exit code. It needs bash there.',
  input: {
    ...target,
    name: shellName.optional().describe('The name for the entered shell. The default is the outer name with "-inner".'),
  },
  output: { shell: z.string(), enteredFrom: z.string(), cwd: z.string(), advice: z.string() },
  async handle(workspace, { shell, id, name }, { opener }) {
    const outer = workspace.find(shell, id);
    const inner = await workspace.enter(outer, name ?? `${outer.name.slice(0, 34)}-inner`, opener);
    const { cwd } = inner.shell;
    const advice = `Run commands there with the shell name "${inner.name}". Closing that shell leaves it, and ends command ${outer.id}.`;
    return {
      text: `[entered; cwd ${abbreviate(cwd)}]\n${advice}`,
      structured: { shell: inner.name, enteredFrom: outer.name, cwd, advice },
    };
  },
});

export const closeShell = defineTool({
  name: 'close_shell',
  title: 'Close a shell',
  description:
    'Close a shell, and end everything that runs in it, background jobs included. An entered shell is left, and the one outside goes on.',
  input: { shell },
  output: { shell: z.string(), alsoClosed: z.array(z.string()).optional().describe('Those entered from it.') },
  async handle(workspace, { shell }) {
    const alsoClosed = await workspace.close(shell);
    const text = `The shell "${shell}" is closed.`;
    if (alsoClosed.length === 0) return { text, structured: { shell } };
    const warning = `So are those entered from it: ${alsoClosed.join(', ')}. A run with such a name would open a new shell here.`;
    return { text: `${text} ${warning}`, structured: { shell, alsoClosed } };
  },
});
