import { resolve } from 'node:path';
import { z } from 'zod';
import { MIN_BUDGET } from '../../limits.js';
import type { Run } from '../../workspace/named-shell.js';
import type { Workspace } from '../../workspace/workspace.js';
import { WAIT_REASON } from '../status.js';
import type { ToolCall } from '../tool.js';

export const shellName = z.string().min(1).max(40);
export const shell = shellName.default('main').describe('Each name is a separate shell.');

export const target = {
  shell: shellName.optional().describe('Default: main.'),
  id: z.number().int().optional().describe("Default: the shell's running or latest command."),
};

export const timeoutMs = z.number().min(0).describe('How long to wait. The command goes on after that.');

/** The command that a call is aimed at, once the host has approved. */
export async function permitted(
  workspace: Workspace,
  { shell, id }: { shell?: string; id?: number },
  call: ToolCall,
): Promise<Run> {
  const run = workspace.find(shell, id, call.opener.client);
  await call.permit(() => ({
    shell: run.name,
    host: run.shell.host,
    cwd: resolve(run.shell.cwd, run.order.cwd ?? '.'),
    command: run.command.commandLine,
  }));
  return run;
}

export const conditions = {
  pattern: z
    .string()
    .min(1)
    .optional()
    .describe('A regular expression, such as "listening on". Returns once new output matches.'),
  until: z
    .array(WAIT_REASON)
    .optional()
    .describe('Which of input, password and fullscreen may end the wait. Default: all. ["completed"] lets none.'),
  budget: z.number().int().min(MIN_BUDGET).optional().describe('The most characters in the reply.'),
};
