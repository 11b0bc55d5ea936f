import { z } from 'zod';
import { PtyrxError } from '../../../../drivers/errors.js';
import { keyNamed } from '../../../screen/input/keys.js';
import { noTerminal } from '../../../shell/detached/detached-execution.js';
import { stop } from '../../workspace/named-shell.js';
import { follow, startAndFollow } from '../follow.js';
import { followAny } from '../follow-any.js';
import { STATUS, setTextAside, statusOf } from '../status.js';
import { toPattern } from '../to-pattern.js';
import { defineTool } from '../tool.js';
import { conditions, permitted, shell, target, timeoutMs } from './arguments.js';

const WAIT_MS = 30_000;
/** Longer than the quiet after which a program that only listens is guessed to want input. */
const SEND_MS = 5000;
/** Long enough to see a job fail at its start. */
const BACKGROUND_MS = 1000;

export const run = defineTool({
  name: 'run',
  title: 'Run a command',
  description:
    'Run a command in a real, persistent shell: the cwd, variables and functions carry over. Any text works, including several lines and heredocs. ' +
    'Returns as soon as the command completes or needs something, with a reason: completed (see exitCode), input or password (answer with send), ' +
    'fullscreen (an editor or pager; use send), pattern, or timeout (still running; use wait or interrupt). ' +
    'A shell runs one command at a time, so start a server or watcher with background and a pattern. ' +
    'If the command starts another shell, as ssh HOST does, use enter.',
  input: {
    command: z.string().describe('The command, as you would write it in a script.'),
    shell,
    open: z.boolean().optional().describe('Open the shell if its name is new. Only main opens by itself.'),
    cwd: z
      .string()
      .min(1)
      .optional()
      .describe('Its folder. With cwd or env, an export, source or cd in the command does not last.'),
    env: z.record(z.string(), z.string()).optional().describe('Variables for this command only.'),
    stdin: z.string().optional().describe('Its standard input, which then ends. The default is the terminal.'),
    stderr: z
      .enum(['merged', 'separate'])
      .transform((how) => (how === 'separate' ? how : undefined))
      .optional()
      .describe('With separate, it comes apart from text, once the command ends.'),
    tty: z
      .boolean()
      .optional()
      .describe('False runs it as CI would, on a pipe: no watch mode, no prompts, no cut lines.'),
    background: z
      .boolean()
      .default(false)
      .describe(
        'Run it as a job on its own terminal, with the state that a subshell would have. The shell stays free.',
      ),
    detach: z
      .boolean()
      .optional()
      .describe('Run it as a job with no terminal, which outlives the shell and this server.'),
    notify: z
      .string()
      .min(1)
      .optional()
      .describe("A regular expression. Later replies quote a job's lines that match it, as they do its errors."),
    killAfterMs: z.number().min(0).optional().describe('Stop it after this long, even if nobody waits.'),
    timeoutMs: timeoutMs
      .optional()
      .describe(
        `${timeoutMs.description} The default is ${WAIT_MS}, or ${BACKGROUND_MS} for a background job without pattern or until.`,
      ),
    ...conditions,
  },
  output: STATUS,
  handle(
    workspace,
    { command, shell, open, timeoutMs, pattern, until, notify, killAfterMs, budget: _, ...given },
    call,
  ) {
    // A model that must send every argument sends 0 for no limit.
    const limit = killAfterMs ? { timeoutMs: killAfterMs } : {};
    const order = {
      ...given,
      ...limit,
      background: given.background || given.detach,
      stdin: call.stdin ?? given.stdin,
    };
    const isGlance = order.background && !pattern && !until;
    const waiting = { timeoutMs: timeoutMs ?? (isGlance ? BACKGROUND_MS : WAIT_MS), pattern, until, isGlance };
    const opener = { ...call.opener, opens: open };
    const start = { name: shell, text: command, order, notify: notify === undefined ? undefined : toPattern(notify) };
    return startAndFollow(workspace, start, waiting, { ...call, opener });
  },
});

export const wait = defineTool({
  name: 'wait',
  title: 'Wait for a command',
  description:
    'Go on waiting for a running command or background job, also after a call has timed out. Returns as run does, with only the output that is new.',
  isReadOnly: true,
  input: {
    ...target,
    any: z.boolean().optional().describe('Wait for the first job that ends, asks, or prints an error or a match.'),
    timeoutMs: timeoutMs.default(WAIT_MS),
    ...conditions,
  },
  output: STATUS,
  handle(workspace, input, call) {
    if (!input.any)
      return follow(workspace, workspace.find(input.shell, input.id, call.opener.client), input, call, 'never');
    if (input.id) throw new RangeError('Nothing was done. Give either id or any.');
    return followAny(workspace, input, call);
  },
});

export const send = defineTool({
  name: 'send',
  title: 'Type at a command',
  description:
    'Type or paste text, and then press keys, at the running command. To answer a prompt, end the text with a line feed. ' +
    'Then waits as run does. The pattern matches only what comes after the keys, and not their echo.',
  input: {
    text: z.string().default('').describe('Typed as it is. A line feed is the Enter key.'),
    paste: z
      .boolean()
      .default(false)
      .describe('Paste the text, so that a REPL or editor keeps its indentation. To submit it, add Enter to keys.'),
    keys: z
      .array(z.string())
      .default([])
      .describe('Such as Enter, Escape, Tab, ArrowDown, PageUp, F5, Ctrl+D or Alt+x.'),
    ...target,
    timeoutMs: timeoutMs
      .optional()
      .describe(`${timeoutMs.description} The default is ${SEND_MS}, or ${WAIT_MS} with pattern or until.`),
    ...conditions,
  },
  output: STATUS,
  async handle(workspace, { text, paste, keys, shell, id, timeoutMs, pattern, until }, call) {
    // Throws for an unknown key before any of the text is sent.
    for (const key of keys) keyNamed(key);
    const run = await permitted(workspace, { shell, id }, call);
    if (run.order.detach) throw noTerminal();
    if (pattern !== undefined) await setTextAside(run, call);
    const entered = workspace.enteredThrough(run);
    if (!(paste && text !== '' ? run.command.paste(text) : run.command.type(text))) {
      throw new PtyrxError(
        entered
          ? `Nothing was sent, because the command has been entered. Use the shell "${entered.name}".`
          : 'Nothing was sent, because the command has ended. wait gives its result, and run starts another.',
      );
    }
    run.command.press(...keys);
    const usualMs = pattern || until ? WAIT_MS : SEND_MS;
    return follow(workspace, run, { timeoutMs: timeoutMs ?? usualMs, pattern, until, echo: text }, call, 'unlessGone');
  },
});

export const interrupt = defineTool({
  name: 'interrupt',
  title: 'Stop a command',
  description:
    'End a command or job, by force if need be. The shell stays usable. To stay in a debugger or REPL, send Ctrl+C instead.',
  input: target,
  output: STATUS,
  async handle(workspace, input, call) {
    const run = await permitted(workspace, input, call);
    await stop(run);
    return statusOf(workspace, run, await run.command.wait({ signal: call.signal }), call);
  },
});

export const background = defineTool({
  name: 'background',
  title: 'Move a command to the background',
  description:
    'Let the running command, such as a server, go on as a background job. ' +
    'The shell goes on with its state from before that command.',
  input: target,
  output: STATUS,
  async handle(workspace, input, call) {
    const run = await permitted(workspace, input, call);
    await workspace.toBackground(run);
    return follow(workspace, run, { timeoutMs: 0, isGlance: true }, call, 'never');
  },
});
