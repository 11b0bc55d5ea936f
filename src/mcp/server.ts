import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { CallToolResult, ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { PtyrxError } from '../../drivers/errors.js';
import { toGlobalPattern } from '../../operators/text/pattern.js';
import { keyNamed } from '../input/keys.js';
import { version } from '../version.js';
import { abbreviate, type Run, type Workspace } from '../workspace/workspace.js';
import { excerpt, FRAME_CHARACTERS, reply, statusReply } from './replies.js';

type Request = RequestHandlerExtra<ServerRequest, ServerNotification>;

const PROGRESS_MS = 1000;
const READ_ONLY = { readOnlyHint: true };

const shell = z
  .string()
  .min(1)
  .max(40)
  .default('main')
  .describe('The name of the shell. Each name is a separate shell.');
const id = z.number().int().optional().describe('The command id that run gave. The default is the latest command.');
const waiting = (defaultMs: number) => ({
  shell,
  timeoutMs: z
    .number()
    .min(0)
    .default(defaultMs)
    .describe('How long to wait, in milliseconds. The command goes on running after that.'),
  pattern: z
    .string()
    .min(1)
    .optional()
    .describe('A regular expression. Return as soon as new output matches it, such as "listening on".'),
});

export function createServer(workspace: Workspace, budget: number): McpServer {
  const server = new McpServer({ name: 'ptyrx', version: version() });
  addCommandTools(server, workspace, budget);
  addShellTools(server, workspace, budget);
  addOutputTools(server, workspace, budget - FRAME_CHARACTERS);
  return server;
}

function addCommandTools(server: McpServer, workspace: Workspace, budget: number): void {
  server.registerTool(
    'run',
    {
      description:
        'Run a command in a real, persistent shell: the cwd, variables and functions carry over. Any text works, including several lines and heredocs. ' +
        'Returns as soon as the command completes or needs something, with a reason: completed (see exitCode), input or password (answer with send), ' +
        'fullscreen (an editor or pager; use send), pattern, or timeout (still running; use wait or interrupt). ' +
        'A shell runs one command at a time, so give a server its own shell name and a pattern.',
      inputSchema: {
        command: z.string().describe('The command, as you would write it in a script.'),
        ...waiting(30_000),
      },
    },
    async (input, request) => follow(await workspace.start(input.shell, input.command), input, request, budget),
  );
  server.registerTool(
    'wait',
    {
      description:
        "Go on waiting for a shell's running command. Returns as run does, with only the output that is new.",
      inputSchema: waiting(30_000),
    },
    (input, request) => follow(workspace.runIn(input.shell), input, request, budget),
  );
  server.registerTool(
    'send',
    {
      description:
        'Type text, and then press keys, at the running command. To answer a prompt, end the text with a line feed. Then waits as run does.',
      inputSchema: {
        text: z.string().default('').describe('Typed as it is. A line feed is the Enter key.'),
        keys: z
          .array(z.string())
          .default([])
          .describe('Such as Enter, Escape, Tab, ArrowDown, PageUp, F5, Ctrl+D or Alt+x.'),
        ...waiting(5000),
      },
    },
    (input, request) => {
      const run = workspace.runIn(input.shell);
      // Throws for an unknown key before any of the text is sent.
      for (const key of input.keys) keyNamed(key);
      if (!run.command.type(input.text)) {
        throw new PtyrxError(
          'Nothing was sent, because the command has ended. wait gives its result, and run starts another.',
        );
      }
      run.command.press(...input.keys);
      return follow(run, input, request, budget);
    },
  );
  server.registerTool(
    'interrupt',
    {
      description: 'Stop the running command, with Ctrl-C and then by force. The shell stays usable.',
      inputSchema: { shell },
    },
    async (input) => {
      const run = workspace.runIn(input.shell);
      await run.command.interrupt();
      return statusReply(run, await run.command.wait(), budget);
    },
  );
}

function addShellTools(server: McpServer, workspace: Workspace, budget: number): void {
  server.registerTool(
    'screen',
    {
      description: "See a shell's terminal as a person would now, with the cursor. Useful for menus and editors.",
      inputSchema: { shell },
      annotations: READ_ONLY,
    },
    async (input) => {
      const { screen } = workspace.runIn(input.shell).shell;
      const { cols, rows, cursor } = screen;
      const { text } = await excerpt(screen.text().trimEnd(), budget);
      return reply(`${text}\n[${cols}x${rows}; cursor at column ${cursor.x}, row ${cursor.y}, from 0]`, {
        text,
        cols,
        rows,
        cursor,
      });
    },
  );
  server.registerTool(
    'list_shells',
    { description: 'List the open shells, with their cwd and running command.', annotations: READ_ONLY },
    async () => {
      const shells = workspace.list().map(({ name, shell: { cwd }, command }) => ({
        name,
        cwd,
        running: command.isDone ? null : abbreviate(command.commandLine),
      }));
      const lines = shells.map(
        ({ name, cwd, running }) => `${name}: in ${cwd}, ${running === null ? 'idle' : `running ${running}`}`,
      );
      return reply((await excerpt(lines.join('\n') || 'No shell is open.', budget)).text, { shells });
    },
  );
  server.registerTool(
    'close_shell',
    {
      description: 'Close a shell, and end everything that runs in it, background jobs included.',
      inputSchema: { shell },
    },
    async (input) => {
      await workspace.close(input.shell);
      return reply(`The shell "${input.shell}" is closed.`, { shell: input.shell });
    },
  );
}

function addOutputTools(server: McpServer, workspace: Workspace, room: number): void {
  server.registerTool(
    'read_output',
    {
      description:
        'Read a page of the full output of an earlier or running command, such as the part that a reply left out.',
      inputSchema: {
        id,
        line: z.number().int().default(1).describe('The first line, from 1. A negative number counts from the end.'),
        count: z.number().int().min(1).optional().describe('At most this many lines. The default is as many as fit.'),
        column: z
          .number()
          .int()
          .min(1)
          .default(1)
          .describe('Where to start in the first line, if that is too long for one page.'),
      },
      annotations: READ_ONLY,
    },
    (input) => {
      const page = workspace.transcript(input.id).page(input.line, input.column, input.count ?? Infinity, room);
      const { next } = page;
      const more = next
        ? `for more, pass line ${next.line}${next.column > 1 ? ` and column ${next.column}` : ''}`
        : 'this is the end';
      return reply(`${page.text.replace(/\n?$/, '\n')}[${page.totalLines} lines in all; ${more}]`, { ...page });
    },
  );
  server.registerTool(
    'search_output',
    {
      description:
        'Find the lines that match a pattern in the full output of an earlier or running command, with their numbers.',
      inputSchema: {
        id,
        pattern: z.string().min(1).describe('A regular expression.'),
        ignoreCase: z.boolean().default(false),
        line: z.number().int().min(1).default(1).describe('The line to start at.'),
      },
      annotations: READ_ONLY,
    },
    (input) => {
      const found = workspace.transcript(input.id).search(toPattern(input.pattern, input.ignoreCase), input.line, room);
      const { matches, totalMatches } = found;
      const more =
        matches.length < totalMatches ? `; for those left out, pass line ${(matches.at(-1)?.line ?? 0) + 1}` : '';
      return reply(
        [...matches.map(({ line, text }) => `${line}: ${text}`), `[${totalMatches} lines match${more}]`].join('\n'),
        { ...found },
      );
    },
  );
}

/** Waits on behalf of a request: it reports progress meanwhile, and cancelling it interrupts the command. */
async function follow(
  run: Run,
  input: { timeoutMs: number; pattern?: string },
  request: Request,
  budget: number,
): Promise<CallToolResult> {
  const { signal } = request;
  const interrupt = (): void => {
    run.stopping = run.command.interrupt().catch(() => {});
  };
  if (signal.aborted) interrupt();
  signal.addEventListener('abort', interrupt);
  const progressToken = request._meta?.progressToken;
  let progress = 0;
  const timer = setInterval(() => {
    if (progressToken === undefined) return;
    const lastLine = run.shell.screen.text().trimEnd().split('\n').at(-1) ?? '';
    const params = { progressToken, progress: ++progress, message: abbreviate(lastLine) };
    request.sendNotification({ method: 'notifications/progress', params }).catch(() => {});
  }, PROGRESS_MS);
  try {
    const pattern = input.pattern === undefined ? undefined : toPattern(input.pattern, false);
    return await statusReply(run, await run.command.wait({ timeoutMs: input.timeoutMs, pattern }), budget);
  } finally {
    clearInterval(timer);
    signal.removeEventListener('abort', interrupt);
  }
}

/** What is not a valid regular expression was meant as plain text. */
function toPattern(source: string, ignoreCase: boolean): RegExp {
  const flags = ignoreCase ? 'im' : 'm';
  try {
    return new RegExp(source, flags);
  } catch {
    return new RegExp(toGlobalPattern(source), flags);
  }
}
